"""Weapons as a fight knows them."""

from dataclasses import dataclass, replace
from typing import Annotated

from annotated_types import Interval, Len, MaxLen

from common.phrases import Name
from economy.old_world.rules.catalogue import GOODS
from economy.old_world.rules.weapons import Blow, Weapon

# An inventory's key for a weapon holds its make and its owner's name for it.
ArmKey = Annotated[str, Len(1, 250)]

UNARMED = "unarmed"
BLADES = ("hand-weapon", "dagger", "foil", "rapier", "main-gauche", "sword-breaker", "choppa")


@dataclass(frozen=True, kw_only=True)
class Arm:
    name: Annotated[str, Len(1, 120)]
    weapon: Weapon
    # What its craftsmanship adds.
    to_hit: Annotated[int, Interval(ge=-100, le=100)] = 0
    # What it adds to the damage in the first round of a melee.
    first_round: Annotated[int, Interval(ge=0, le=20)] = 0

    @property
    def label(self) -> Name:
        return Name("goods", self.name)


Arms = Annotated[dict[ArmKey, Arm], MaxLen(1000)]


def _striking(damage: int) -> Weapon:
    return Weapon(melee=(Blow(damage=damage, adds_sb=True),))


FISTS = Arm(name=Name("goods", "Unarmed").text, weapon=_striking(-4))
CLAWS = Arm(name=Name("goods", "Natural weapons").text, weapon=_striking(0))

CATALOGUE = {key: Arm(name=goods.name, weapon=goods.weapon) for key, goods in GOODS.items() if goods.weapon}
CATALOGUE |= {
    "spear-thrown": replace(CATALOGUE["spear"], weapon=replace(CATALOGUE["spear"].weapon, melee=())),
    "choppa": Arm(name=Name("goods", "Choppa").text, weapon=_striking(0), first_round=1),
    "horns": Arm(name=Name("goods", "Horns").text, weapon=_striking(-1)),
}
# In a list of weapons, where two would otherwise read alike.
LIST_NAMES = {"spear-thrown": Name("heading", "Spear, only thrown")}


def is_blade(key: str) -> bool:
    return key.partition(":")[0] in BLADES
