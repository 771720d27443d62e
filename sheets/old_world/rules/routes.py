"""The cheapest way from where he stands to a career that he wants."""

import heapq
from dataclasses import dataclass, replace
from itertools import count

from common.errors import Refusal
from common.phrases import phrase
from sheets.old_world.rules.advancement import PRICE, learnable, needs_of, price_of, steps_left, unmet
from sheets.old_world.rules.adventurer import Adventurer, CareerRecord, Gain
from sheets.old_world.rules.career_change import EXIT_PRICE, JUMP_PRICE, exits_of, jumps_of
from sheets.old_world.rules.compendium import Compendium
from sheets.old_world.rules.entries import KINDS, Choice, Kind, family, fits

# Sets of things known that one search may weigh.
MAX_TRIES = 20_000

# What he learns in each career of a path, in order.
Lessons = tuple[tuple[str, ...], ...]


@dataclass(frozen=True)
class Leg:
    """What he buys where he is, and the career that he then enters."""

    purchases: tuple[Gain, ...]
    career: str
    jump: bool = False

    @property
    def entry(self) -> int:
        return JUMP_PRICE if self.jump else EXIT_PRICE

    @property
    def xp(self) -> int:
        return self.entry + sum(gain.paid or 0 for gain in self.purchases)


Route = tuple[Leg, ...]


def xp_of(route: Route) -> int:
    return sum(leg.xp for leg in route)


class _Syllabus:
    """The fewest skills, or talents, that finish a row of careers. One side of an "or" may serve again later."""

    def __init__(self, book: Compendium, kind: Kind) -> None:
        self.book, self.kind = book, kind
        self._best: dict[tuple[tuple[str, ...], frozenset[str]], Lessons | None] = {}

    def fewest(self, path: tuple[str, ...], known: frozenset[str]) -> Lessons | None:
        if not path:
            return ()
        if (path, known) not in self._best:
            if len(self._best) > MAX_TRIES:
                raise Refusal(phrase("There are too many ways there to weigh. Pick a nearer goal."), "limits")
            self._best[path, known] = self._search(path, known)
        return self._best[path, known]

    def _search(self, path: tuple[str, ...], known: frozenset[str]) -> Lessons | None:
        missing = unmet(self.book, self.kind, self._lines(path[0]), known)
        if not missing:
            rest = self.fewest(path[1:], known)
            return None if rest is None else ((), *rest)
        found = []
        for key in self._worth_trying(path, missing[0], known):
            if (rest := self.fewest(path, known | {key})) is not None:
                found.append(((key, *rest[0]), *rest[1:]))
        return min(found, key=lambda lessons: sum(map(len, lessons)), default=None)

    def _lines(self, career: str) -> tuple[Choice, ...]:
        return self.book.careers[career].choices(self.kind)

    def _worth_trying(self, path: tuple[str, ...], choice: Choice, known: frozenset[str]) -> list[str]:
        """A side is dropped if another answers every line that it does."""
        lines = [line for career in path for line in self._lines(career)]
        if self.kind == "talent":
            lines += [self.book.talents[family(option)].needs for line in lines for option in line]
        tries: dict[frozenset[Choice], str] = {}
        first_steps = []
        for key in learnable(self.book, self.kind, choice, known):
            if needs_of(self.book, self.kind, key, known):
                first_steps += self._first_steps(path[0], key, known, frozenset())
            else:
                tries.setdefault(frozenset(line for line in lines if any(fits(key, each) for each in line)), key)
        return [key for served, key in tries.items() if not any(served < other for other in tries)] + first_steps

    def _first_steps(self, career: str, key: str, known: frozenset[str], seen: frozenset[str]) -> list[str]:
        """What this career offers towards a talent that needs another first."""
        needs = needs_of(self.book, self.kind, key, known)
        if not needs:
            return [key]
        listed = (each for line in self._lines(career) for each in learnable(self.book, self.kind, line, known))
        useful = (each for each in listed if each not in seen and any(fits(each, option) for option in needs))
        return [step for each in useful for step in self._first_steps(career, each, known, seen | {key})]


class _Planner:
    def __init__(self, sheet: Adventurer, book: Compendium, with_advances: bool) -> None:
        self.sheet, self.book, self.with_advances = sheet, book, with_advances
        self.syllabuses = {kind: _Syllabus(book, kind) for kind in KINDS}

    def purchases(self, path: tuple[str, ...]) -> list[tuple[Gain, ...]] | None:
        """What finishes each career of the path, or None if it cannot be done."""
        bought: list[tuple[Gain, ...]] = [() for _ in path]
        for kind, syllabus in self.syllabuses.items():
            lessons = syllabus.fewest(path, frozenset(self.sheet.known(kind)))
            if lessons is None:
                return None
            for at, keys in enumerate(lessons):
                bought[at] += tuple(Gain(kind, key, PRICE) for key in keys)
        sheet = self.sheet
        for at, career in enumerate(path if self.with_advances else ()):
            for key in steps_left(sheet, self.book.careers[career]):
                gain = Gain("advance", key, price_of(sheet, "advance"))
                sheet = replace(
                    sheet, careers=(*sheet.careers, CareerRecord(career=career, gains=(gain,))), free_advance=False
                )
                bought[at] += (gain,)
        return bought


def distances_to(sheet: Adventurer, book: Compendium, goal: str) -> dict[str, int]:
    """How many exits lie between each career and the goal."""
    exits = {key: exits_of(book, sheet.race, key) for key in book.careers}
    distances, ring = {goal: 0}, {goal}
    while ring := {key for key in exits if key not in distances and ring.intersection(exits[key])}:
        distances |= dict.fromkeys(ring, max(distances.values()) + 1)
    return distances


def cheapest(sheet: Adventurer, book: Compendium, goal: str, with_advances: bool = False) -> Route | None:
    """A jump costs what two exits do, from anywhere. So a basic career is only ever worth entering first."""
    if goal == sheet.career:
        return ()
    planner, distances = _Planner(sheet, book, with_advances), distances_to(sheet, book, goal)
    queue: list[tuple[int, int, int, tuple[str, ...], Route]] = []
    serials = count()

    def consider(path: tuple[str, ...], jumped: bool) -> None:
        if path[-1] not in distances:
            return
        arrived = path[-1] == goal
        bought = planner.purchases(path[:-1] if arrived else path)
        if bought is None:
            return
        route = ((Leg((), path[0], jump=True),) if jumped else ()) + tuple(map(Leg, bought, path[1:]))
        ahead = 0 if arrived else sum(gain.paid or 0 for gain in bought[-1]) + EXIT_PRICE * distances[path[-1]]
        # Of two at one price, the one with no jump teaches him more.
        heapq.heappush(queue, (xp_of(route) + ahead, jumped, next(serials), path, route))

    consider((sheet.career,), False)
    for key in jumps_of(sheet, book):
        consider((key,), True)
    while queue:
        _least, jumped, _serial, path, route = heapq.heappop(queue)
        if path[-1] == goal:
            return route
        for key in exits_of(book, sheet.race, path[-1]):
            if key not in path and (book.careers[key].advanced or not route):
                consider((*path, key), bool(jumped))
    return None
