"""Foes' weapons that no price list has. Each carries its own figures, under the key that fights know it by."""

from dataclasses import replace

from economy.old_world.rules.catalogue import GOODS
from economy.old_world.rules.weapons import Blow, Weapon
from economy.rules.goods import MAX_NAME, Goods
from economy.rules.things import Thing


def unlisted_weapon(name: str, weapon: Weapon, first_round: int = 0) -> Goods:
    """Makes goods of a foe's weapon. They weigh as much as a hand weapon or a bow, and have no set price."""
    like = GOODS["hand-weapon" if weapon.melee else "bow"]
    return Goods(name=name[:MAX_NAME], section=like.section, weight=like.weight, weapon=weapon, first_round=first_round)


_CHOPPA = unlisted_weapon("Choppa", Weapon(melee=(Blow(damage=0, adds_sb=True),)), first_round=1)


def upgrade_choppa(thing: Thing) -> Thing:
    """Gives its figures to a Choppa that was stored as only a name, in the looter's language, and a weight."""
    own = thing.own
    if own and own.name in ("Choppa", "Рубило") and own == Goods(name=own.name, weight=own.weight):
        return replace(thing, key="choppa", own=replace(_CHOPPA, weight=own.weight or _CHOPPA.weight))
    return thing
