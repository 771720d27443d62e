"""Finds ways across the battlefield, and how far the enemy is by them."""

import heapq
from collections.abc import Callable, Collection, Container, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from itertools import product

from combat.rules.battlefield import WAYS, Battlefield, Cell, neighbours, shifted
from common.errors import Refusal
from common.frozen import quick
from common.phrases import phrase


@quick
@dataclass(frozen=True)
class Route:
    """A path without its first cell."""

    cells: tuple[Cell, ...] = ()
    cost: int = 0


@lru_cache(maxsize=8)
def _strides_on(field: Battlefield, leaps: bool) -> Callable[[Cell], list[Route]]:
    """Lists the moves on an empty map: one cell any way, or a straight leap over one cell of ditch or palisade."""

    def strides(cell: Cell) -> Iterator[Route]:
        for way in WAYS.values():
            near = shifted(cell, way)
            if field.is_open(near):
                yield Route((near,), field.cost(near))
            elif leaps and field.is_barrier(near) and field.is_open(far := shifted(near, way)):
                yield Route((near, far), 1 + field.cost(far))

    return cache(lambda cell: list(strides(cell)))


@dataclass(frozen=True)
class Going:
    """How the ground looks to one mover."""

    field: Battlefield
    enemies: Collection[Cell]
    leaps: bool = False

    @cached_property
    def strides(self) -> Callable[[Cell], list[Route]]:
        """Lists the moves from a cell. They are cached, since every member of a unit crosses much the same cells."""
        empty = _strides_on(self.field, self.leaps)
        return cache(lambda cell: [stride for stride in empty(cell) if stride.cells[-1] not in self.enemies])

    def routes(self, start: Cell, speed: int, goal: Cell | None = None) -> dict[Cell, Route]:
        """Returns the cheapest way to each cell within `speed`, and among those the straightest."""
        found: dict[Cell, Route] = {}
        queue: list[tuple[int, int, tuple[Cell, ...]]] = [(0, 0, ())]
        while queue and goal not in found:
            cost, slants, cells = heapq.heappop(queue)
            here = cells[-1] if cells else start
            if here in found:
                continue
            found[here] = Route(cells, cost)
            for stride in self.strides(here) if cost < speed else ():
                end = stride.cells[-1]
                if end not in found and cost + stride.cost <= speed:
                    slant = end[0] != here[0] and end[1] != here[1]
                    heapq.heappush(queue, (cost + stride.cost, slants + slant, cells + stride.cells))
        return found

    def route(self, start: Cell, speed: int, goal: Cell) -> Route | None:
        return _route(self.field, frozenset(self.enemies), self.leaps, start, speed, goal)

    def follow(self, start: Cell, path: tuple[Cell, ...]) -> Route:
        here, rest, cost = start, path, 0
        while rest:
            stride = next((each for each in self.strides(here) if rest[: len(each.cells)] == each.cells), None)
            if stride is None:
                reason = phrase(
                    "That path is broken: each cell must touch the last, and be clear of walls and enemies."
                )
                raise Refusal(reason, "step")
            here, rest, cost = stride.cells[-1], rest[len(stride.cells) :], cost + stride.cost
        return Route(path, cost)


@lru_cache(maxsize=1024)
def _route(
    field: Battlefield, enemies: frozenset[Cell], leaps: bool, start: Cell, speed: int, goal: Cell
) -> Route | None:
    """A panel asks for it once a zone, and again after each move of a friend."""
    return Going(field, enemies, leaps).routes(start, speed, goal).get(goal)


Distances = Mapping[Cell, int]


@lru_cache(maxsize=8)
def _strides(field: Battlefield, leaps: bool) -> dict[Cell, list[tuple[Cell, int]]]:
    going = Going(field, (), leaps)
    cells = filter(field.is_open, product(range(field.width), range(field.height)))
    return {cell: [(stride.cells[-1], stride.cost) for stride in going.strides(cell)] for cell in cells}


@lru_cache(maxsize=32)
def _spread(field: Battlefield, goals: frozenset[Cell], barred: frozenset[Cell], leaps: bool) -> Distances:
    """Searches outwards from all the goals at once, which serves every cell, and so every fighter of a side."""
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
    """Measures the way to a free cell beside an enemy, or else to the queue for one. Empty if `start` is cut off."""
    foes, shunned = frozenset(enemies), frozenset(shun)
    beside = frozenset(filter(field.is_open, (cell for foe in foes for cell in neighbours(foe)))) - foes - shunned
    for goals in (beside.difference(taken), beside):
        if start in (found := _spread(field, goals, foes | shunned, leaps)):
            return found
    return {}


def apart(a: Cell, b: Cell) -> int:
    """Returns the squared distance, which is all that a comparison needs."""
    return (a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2


def onward(start: Cell, ends: Iterable[Cell], far: Distances, enemy: Cell) -> Cell | None:
    """Picks the end that brings him nearest, if any is a gain. With no way at all he draws up as near as he can."""
    if not far:
        best = min([start, *ends], key=lambda end: apart(end, enemy))
        return None if best == start else best
    gains = (end for end in ends if far.get(end, far[start]) < far[start])
    return min(gains, key=lambda end: (far[end], apart(end, enemy)), default=None)


def nearest_free(field: Battlefield, start: Cell, taken: Container[Cell]) -> Cell:
    """Returns the nearest free cell, or `start` if there is none that he could walk to."""
    queue, met = [start], {start}
    for cell in queue:
        if cell not in taken:
            return cell
        fresh = [near for near in neighbours(cell) if near not in met and field.is_open(near)]
        met.update(fresh)
        queue += fresh
    return start
