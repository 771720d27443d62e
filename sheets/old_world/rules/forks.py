"""The faces that Old World's rules treat alike, so that exact odds need try only one of them."""

from collections.abc import Callable
from functools import cache

from common.dice import ListedDice
from common.exact_odds import Forks, Ways, alike, every_face
from common.phrases import Text, phrase
from sheets.old_world.rules.criticals import MAX_VALUE, roll_critical
from sheets.old_world.rules.rolls import SIDES, Sum
from sheets.old_world.rules.wounds import Body, bleed

D100 = range(1, SIDES + 1)


@cache
def _criticals() -> Ways[int]:
    def row(face: int) -> tuple[int, ...]:
        values = (Sum(value) for value in range(1, MAX_VALUE + 1))
        return tuple(
            roll_critical(each, "body", ListedDice([face]), armoured=False, sudden=True).number for each in values
        )

    return alike(D100, row)


@cache
def _bleeding() -> Ways[int]:
    return alike(D100, lambda face: bleed(Body(), ListedDice([face]))[0])


# A die that is not named here is tried on every face.
_BY_PURPOSE: dict[Text, Callable[[], Ways[int]]] = {
    phrase("the critical hit"): _criticals,
    phrase("bleeding"): _bleeding,
    # No figure that is shown depends on it.
    phrase("how long it lasts"): lambda: [(1, 1.0)],
}


class OldWorldForks(Forks):
    def _next_face(self, sides: int, purpose: Text) -> int:
        ways = _BY_PURPOSE.get(purpose)
        return self.pick(ways() if ways else every_face(sides))
