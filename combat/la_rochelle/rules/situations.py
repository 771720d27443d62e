"""The keys under which a forecast caches the tactic's choices. See `combat.rules.memory`.

A field counts unless it is named here, so a new one can make a forecast slower but not wrong.
"""

from collections.abc import Hashable
from dataclasses import fields
from operator import attrgetter

from combat.la_rochelle.rules.fight import Fight
from combat.la_rochelle.rules.fighter import Fighter
from combat.rules.grid import distance
from combat.rules.memory import CROWD

_FIXED = {"name", "number", "side", "player", "max_health", "melee", "shooting", "riding", "literacy", "piety"}
# These bear on what follows a blow and not on its chance, or are counted in other ways.
_LATER = {"at", "health", "facing", "began_at", "shield", "response"}
_OWN_TURN = {"stepped", "lunged", "shot", "done", "unloaded", "conditions", "combination"}
_WOUNDED_LIMBS = {"weapon_arm_wounds", "off_arm_wounds", "leg_wounds"}


def _all_but(*left_out: set[str]) -> "attrgetter[tuple[Hashable, ...]]":
    return attrgetter(*(each.name for each in fields(Fighter) if each.name not in _FIXED.union(*left_out)))


_as_striker = _all_but(_LATER, {"moved", "stepped", "leg_wounds"})
_as_target = _all_but(_LATER, _OWN_TURN, _WOUNDED_LIMBS, {"moved"})
_as_mover = _all_but({"facing", "began_at", "shield", "response"})


def of_a_blow(fight: Fight, fighter: Fighter, target: Fighter) -> Hashable:
    """Returns the key of an attack on one who is within his reach and sight."""
    shoots, field = fight.weapon_of(fighter).missile, fight.map
    ground = shoots and (field.level(fighter.at) - field.level(target.at), target.at in field.cover, target.moved)
    places = (fighter.at, target.at) if target.horse_at else distance(fighter.at, target.at)
    return _as_striker(fighter), _as_target(target), places, ground, fight.unit_of(fighter) is None


def of_a_step(fight: Fight, fighter: Fighter) -> Hashable | None:
    if fight.unit_of(fighter) or len(fight.fighters) > CROWD:
        return None
    return _as_mover(fighter), tuple([(each.at, each.stands, each.left, each.hidden) for each in fight.fighters])
