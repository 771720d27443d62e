"""Ways across the battlefield."""

import heapq
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache

from campaigns.rules.frozen import quick
from campaigns.rules.phrases import phrase
from campaigns.rules.refusal import Refusal
from combat.rules.battlefield import Battlefield
from combat.rules.grid import WAYS, Cell, shifted


@quick
@dataclass(frozen=True)
class Route:
    """`cells` leaves out the one that he starts on."""

    cells: tuple[Cell, ...] = ()
    cost: int = 0


@lru_cache(maxsize=8)
def _strides_on(field: Battlefield, leaps: bool) -> Callable[[Cell], list[Route]]:
    """With nobody on it: one cell any way, or a straight leap over one cell of ditch or palisade."""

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
        """Remembered, since every member of a unit crosses much the same cells."""
        empty = _strides_on(self.field, self.leaps)
        return cache(lambda cell: [stride for stride in empty(cell) if stride.cells[-1] not in self.enemies])

    def routes(self, start: Cell, speed: int, goal: Cell | None = None) -> dict[Cell, Route]:
        """The cheapest way to each cell within `speed`, and among those the straightest."""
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
