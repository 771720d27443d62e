"""The keys under which a forecast caches the tactic's choices. See `combat.rules.memory`.

A field counts unless it is named here, so a new one can make a forecast slower but not wrong.
"""

from collections.abc import Hashable
from dataclasses import fields
from operator import attrgetter

from combat.old_world.rules.fight import Fight, Prompt
from combat.old_world.rules.fighter import Characteristics, Fighter
from combat.old_world.rules.hands import arm_in, hand_for_free_attack
from combat.rules.grid import distance
from combat.rules.memory import CROWD

_FIXED = {each.name for each in fields(Characteristics)} | {
    *("name", "number", "side", "player", "armour", "wears", "skills", "talents", "traits", "natural", "mount"),
    *("overload", "sanity", "ailments", "knacks", "weapons", "spells"),
}
# These bear on what follows a blow, and not on its chance.
_LATER = {"lost", "fate", "insanity", "disorders", "initiative", "strewn", "melee_since", "braved", "tended"}
# These are counted in other ways.
_APART = {"at", "arms", "supplies", "fired", "loading", "fortune", "acted"}
_OWN_TURN = {"halves", "owed", "attacked", "bought_half", "drew", "aiming", "feinted", "channelled", "chanting"}
_DEFENCES = {"parried", "dodged"}


def _all_but(*left_out: set[str]) -> "attrgetter[tuple[Hashable, ...]]":
    return attrgetter(*(each.name for each in fields(Fighter) if each.name not in _FIXED.union(_LATER, *left_out)))


_as_actor = _all_but(_APART, _DEFENCES)
_as_target = _all_but(_APART, _DEFENCES, _OWN_TURN)
_as_defender = _all_but(_APART, _OWN_TURN)
_as_bystander = attrgetter("at", "prone", "hidden", "fighting", "stands", "helpless")
_as_threat = attrgetter("by", "key", "hand", "grip", "missile", "ticks", "intent", "feinted", "spell")


def _kit(fighter: Fighter) -> Hashable:
    if not (fighter.arms or fighter.supplies or fighter.fired or fighter.loading):
        return ()
    supplies = [key for key, count in (fighter.supplies or {}).items() if count]
    return (
        tuple((fighter.arms or {}).items()),
        tuple(supplies),
        *map(tuple, (fighter.fired.items(), fighter.loading.items())),
    )


def _layout(fight: Fight, fighter: Fighter) -> Hashable:
    watching = [hand_for_free_attack(fight, each) for each in fight.enemies_of(fighter)]
    return *map(_as_bystander, fight.fighters), *watching


def of_a_striker(fight: Fight, fighter: Fighter) -> Hashable | None:
    """Returns an attacker's key, or None if spells, a frenzy, shrapnel or rival delayers make the field matter."""
    shot = arm_in(fight, fighter, "main").weapon.missile
    if fighter.magic or fighter.yields_to or fighter.has("frenzy") or (shot and "shrapnel" in shot.qualities):
        return None
    return _as_actor(fighter), _kit(fighter), tuple([each.side for each in fight.engaging(fighter)])


def of_a_target(fight: Fight, fighter: Fighter, target: Fighter, *, moves: bool) -> Hashable | None:
    if moves:
        return None if len(fight.fighters) > CROWD else (_as_target(target), _layout(fight, fighter))
    upon_target = [each.prone for each in fight.engaging(target)]
    line = distance(fighter.at, target.at), fight.sees(fighter, target)
    return _as_target(target), len(upon_target), sum(upon_target), line


def of_an_advance(fight: Fight, fighter: Fighter) -> Hashable | None:
    if fighter.yields_to or len(fight.fighters) > CROWD:
        return None
    return _as_actor(fighter), _kit(fighter), _layout(fight, fighter)


def of_a_defence(fighter: Fighter, prompt: Prompt) -> Hashable:
    return _as_defender(fighter), _kit(fighter), fighter.fortune > 0, _as_threat(prompt.attack)
