"""How far the enemy is by the way that a fighter would have to go."""

import heapq
from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import product

from combat.rules.battlefield import Battlefield
from combat.rules.grid import Cell, neighbours
from combat.rules.routes import Going

Distances = Mapping[Cell, int]


@lru_cache(maxsize=8)
def _strides(field: Battlefield, leaps: bool) -> dict[Cell, list[tuple[Cell, int]]]:
    going = Going(field, (), leaps)
    cells = filter(field.is_open, product(range(field.width), range(field.height)))
    return {cell: [(stride.cells[-1], stride.cost) for stride in going.strides(cell)] for cell in cells}


@lru_cache(maxsize=32)
def _spread(field: Battlefield, goals: frozenset[Cell], barred: frozenset[Cell], leaps: bool) -> Distances:
    """One search outwards from all the goals serves every cell, and so every fighter of a side."""
    strides, found = _strides(field, leaps), dict.fromkeys(goals, 0)
    queue = [(0, goal) for goal in sorted(goals)]
    while queue:
        far, here = heapq.heappop(queue)
        for near, cost in strides.get(here, ()) if far == found[here] else ():
            if far + cost < found.get(near, far + cost + 1) and near not in barred:
                found[near] = far + cost
                heapq.heappush(queue, (far + cost, near))
    return found


def distances(
    field: Battlefield,
    start: Cell,
    enemies: Iterable[Cell],
    taken: Iterable[Cell],
    *,
    leaps: bool,
    shun: Iterable[Cell] = (),
) -> Distances:
    """To a free cell beside an enemy, or failing that to the queue for one. Empty if no way leads from `start`."""
    foes, shunned = frozenset(enemies), frozenset(shun)
    beside = frozenset(filter(field.is_open, (cell for foe in foes for cell in neighbours(foe)))) - foes - shunned
    for goals in (beside.difference(taken), beside):
        if start in (found := _spread(field, goals, foes | shunned, leaps)):
            return found
    return {}


def apart(a: Cell, b: Cell) -> int:
    """Squared, which is all that a comparison needs."""
    return (a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2


def onward(start: Cell, ends: Iterable[Cell], far: Distances, enemy: Cell) -> Cell | None:
    """The end that brings him nearest, if any is a gain. With no way at all he draws up as near as he can."""
    if not far:
        best = min([start, *ends], key=lambda end: apart(end, enemy))
        return None if best == start else best
    gains = (end for end in ends if far.get(end, far[start]) < far[start])
    return min(gains, key=lambda end: (far[end], apart(end, enemy)), default=None)
