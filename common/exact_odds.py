"""Exact chances from the rules themselves: a rule is run once for each way that its dice can fall."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import cache
from typing import TypeVar

from common.dice import Dice
from common.phrases import Text, phrase

T = TypeVar("T")
H = TypeVar("H", bound=Hashable)

Ways = Sequence[tuple[T, float]]


def merged(ways: Iterable[tuple[H, float]]) -> dict[H, float]:
    sums = defaultdict[H, float](float)
    for each, chance in ways:
        sums[each] += chance
    return dict(sums)


def alike(throws: Iterable[T], effect: Callable[[T], Hashable]) -> Ways[T]:
    """Groups equally likely throws by their effect, and returns one throw of each group with the group's chance."""
    groups = defaultdict[Hashable, list[T]](list)
    for throw in throws:
        groups[effect(throw)].append(throw)
    count = sum(map(len, groups.values()))
    return [(group[0], len(group) / count) for group in groups.values()]


@cache
def every_face(sides: int) -> Ways[int]:
    return alike(range(1, sides + 1), int)


@cache
def pass_or_fail(target: int, sides: int) -> Ways[int]:
    return alike(range(1, sides + 1), target.__ge__)


class Forks(Dice):
    """Dice that go through every combination of outcomes, one for each run of a rule."""

    def __init__(self) -> None:
        super().__init__()
        self.chance = 1.0
        # At each fork, the way taken and how many there are.
        self._path: list[list[int]] = []
        self._depth = 0

    def pick(self, ways: Ways[T]) -> T:
        if self._depth == len(self._path):
            self._path.append([0, len(ways)])
        found, chance = ways[self._path[self._depth][0]]
        self._depth += 1
        self.chance *= chance
        return found

    def test(self, target: int, sides: int, purpose: Text) -> int:
        return self.pick(pass_or_fail(target, sides))

    def _next_face(self, sides: int, purpose: Text) -> int:
        return self.pick(every_face(sides))

    def turn_to_next(self) -> bool:
        """Moves to the next combination, or returns False if there is none."""
        path = self._path
        while path and path[-1][0] + 1 == path[-1][1]:
            path.pop()
        if path:
            path[-1][0] += 1
        self.chance, self._depth, self.faces = 1.0, 0, []
        return bool(path)


F = TypeVar("F", bound=Forks)


def branches(rule: Callable[[F], T], dice: F) -> Iterator[tuple[T, float]]:
    """Yields every result that the rule can have, with its chance."""
    while True:
        found = rule(dice)
        yield found, dice.chance
        if not dice.turn_to_next():
            return


def as_percent(chance: float) -> Text:
    """Formats a chance to a tenth of a percent. Only the impossible reads 0%, and only the certain 100%."""
    tenths = round(1000 * chance)
    if tenths == 0 and chance > 0:
        return phrase("<0.1%")
    if tenths == 1000 and round(chance, 9) < 1:
        return phrase(">99.9%")
    whole, tenth = divmod(tenths, 10)
    return phrase("{whole}.{tenth}%", whole=whole, tenth=tenth) if tenth else f"{whole}%"
