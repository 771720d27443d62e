"""La Rochelle's weapons and armour."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Literal

from annotated_types import Interval, Len

from common.codec import Codec
from common.phrases import Phrase, Text, figure, joined, phrase

MAX_DAMAGE = 20
MAX_WEAPONS = 100
FISTS = "fists"
SHIELD = "shield"
SHIELD_STRENGTH = 10

Title = Annotated[str, Len(1, 60)]
KINDS = {"crushing": phrase("crushing"), "cutting": phrase("cutting"), "piercing": phrase("piercing")}
SHIELD_FACTORS = {1: phrase("full"), 2: phrase("double"), 0.5: phrase("half")}


@dataclass(frozen=True, kw_only=True)
class Weapon:
    name: Title
    damage: Annotated[int, Interval(ge=0, le=MAX_DAMAGE)]
    kind: Literal["crushing", "cutting", "piercing"]
    shield_factor: Annotated[float, Interval(ge=0.5, le=2)] = 1
    blocks: bool = False
    blocks_off_hand: bool = False
    long: bool = False
    two_handed: bool = False
    missile: bool = False
    reloads: bool = False

    @property
    def both_hands(self) -> bool:
        return self.two_handed or self.missile

    @property
    def reach(self) -> int:
        return 2 if self.long else 1

    @property
    def label(self) -> Text:
        return weapon_label(self.name)

    @property
    def traits(self) -> Text:
        shields = phrase("×{factor} to shields", factor=figure(self.shield_factor))
        traits = [
            (True, phrase("damage {damage}", damage=self.damage)),
            (True, KINDS[self.kind]),
            (self.blocks and not self.blocks_off_hand, phrase("blocks")),
            (self.blocks_off_hand, phrase("blocks from either hand")),
            (self.shield_factor != 1, shields),
            (self.long, phrase("reaches 2 cells")),
            (self.missile, phrase("shoots")),
            (self.reloads, phrase("takes a lunge to reload")),
            (self.both_hands, phrase("both hands")),
        ]
        return joined(text for has, text in traits if has)


def contradiction(has: Mapping[str, object]) -> Text:
    """Says why no weapon can have these traits together, or returns nothing if one can."""
    if has["reloads"] and not has["missile"]:
        return phrase("Only a weapon that shoots can need reloading.")
    if has["missile"] and has["long"]:
        return phrase("A weapon either shoots or is long, not both.")
    if has["blocks_off_hand"] and (has["two_handed"] or has["missile"]):
        return phrase("A weapon that takes both hands cannot block from the off hand.")
    return ""


Armoury = Mapping[str, Weapon]

CATALOGUE: Armoury = Codec[Armoury](dict[str, Weapon]).read(
    tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
)
_CATALOGUE_NAMES = {weapon.name for weapon in CATALOGUE.values()}


def weapon_label(name: str) -> Text:
    """Translates a name from the catalogue. A GM's own names stay as he wrote them."""
    return Phrase(name) if name in _CATALOGUE_NAMES else name


ARMOUR = {0: phrase("No armour"), 1: phrase("Leather"), 2: phrase("Lamellar"), 3: phrase("Plate")}
BARDING = {0: phrase("No barding"), 1: phrase("Light barding"), 2: phrase("Heavy barding")}


WEAPON = Codec[Weapon](Weapon)
