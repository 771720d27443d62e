"""Where a hit lands, and what a critical one does there."""

import tomllib
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated, Literal

from annotated_types import Len

from common.codec import Codec
from common.dice import Dice
from common.phrases import phrase
from sheets.old_world.rules.effects import ZONE_OF, Effect, Location, Zone
from sheets.old_world.rules.rolls import Sum

MAX_VALUE = 10
DEADLY = 9
SUDDENLY_DEADLY = 6
DENT, INSTEAD_OF_A_DENT = 4, 2

# The highest roll that strikes each.
BANDS: dict[Location, int] = {"head": 15, "right_arm": 35, "left_arm": 55, "body": 80, "right_leg": 90, "left_leg": 100}
_PLACED = ("arm", "hand", "lame", "dented", "at_risk")

Drops = Literal["nothing", "weapon", "anything"]


@dataclass(frozen=True, kw_only=True)
class Result:
    effects: tuple[Effect, ...] = ()
    prone: bool = False
    drops: Drops = "nothing"
    d10: int = 0


@dataclass(frozen=True)
class Table:
    lookup: Annotated[tuple[Annotated[tuple[int, ...], Len(10, 10)], ...], Len(10, 10)]
    results: dict[Zone, Annotated[tuple[Result, ...], Len(8, 8)]]


TABLE = Codec[Table](Table).read(
    tomllib.loads((Path(__file__).with_name("tables") / "criticals.toml").read_text("utf-8"))
)


@dataclass(frozen=True, kw_only=True)
class Critical:
    value: Sum
    face: int
    number: int
    sudden: bool = False
    kills: bool = False
    effects: tuple[Effect, ...] = ()
    prone: bool = False
    drops: Drops = "nothing"


def swapped(face: int) -> int:
    """37 gives 73, 40 gives 04, and 00 stays."""
    return (face % 10 * 10 + face // 10 % 10) or 100


def location_of(hit_roll: int) -> Location:
    return next(location for location, highest in BANDS.items() if swapped(hit_roll) <= highest)


def roll_critical(value: Sum, location: Location, dice: Dice, *, armoured: bool, sudden: bool) -> Critical:
    face = dice.roll(100, phrase("the critical hit"))
    number = TABLE.lookup[(face - 1) // 10][min(value.total, MAX_VALUE) - 1]
    kills = number >= (SUDDENLY_DEADLY if sudden else DEADLY)
    critical = Critical(value=value, face=face, number=number, sudden=sudden, kills=kills)
    if sudden or kills:
        return critical
    result = TABLE.results[ZONE_OF[location]][(INSTEAD_OF_A_DENT if number == DENT and not armoured else number) - 1]
    effects = [replace(each, location=location) if each.kind in _PLACED else each for each in result.effects]
    if result.d10:
        effects[0] = replace(effects[0], rounds=result.d10 * dice.roll(10, phrase("how long it lasts")))
    return replace(critical, effects=tuple(effects), prone=result.prone, drops=result.drops)
