"""Chooses the weapons that a fighter on standing orders should hold."""

from combat.old_world.rules.actions import FULL
from combat.old_world.rules.commands import Ready
from combat.old_world.rules.fight import Fight
from combat.old_world.rules.fighter import Fighter
from combat.old_world.rules.hands import check_ammunition, halves_to_load
from combat.old_world.rules.odds import skill_with
from combat.old_world.rules.preview import preview_option
from common.errors import Refusal
from economy.old_world.rules.weapons import Blow

# About what a d10 leaves after the victim's Toughness.
DIE_LESS_SOAK = 3


def _carried(fighter: Fighter) -> list[str]:
    return fighter.held if fighter.arms is None else [key for key, count in fighter.arms.items() if count]


def _bite(fight: Fight, fighter: Fighter, key: str, blow: Blow, *, shot: bool) -> int:
    damage = (blow.damage or 0) + fighter.bonus("s") * blow.adds_sb + 2 * ("impact" in blow.qualities)
    return skill_with(fighter, "bs" if shot else "ws", fight.weapons[key]).total * (DIE_LESS_SOAK + damage)


def can_shoot(fight: Fight, fighter: Fighter, key: str | None) -> bool:
    """Says whether he can wound with a shot, now or after loading."""
    shot = fight.weapons[key].weapon.missile if key else None
    if shot is None or shot.damage is None or key in fighter.jammed:
        return False
    try:
        check_ammunition(fighter, shot)
    except Refusal:
        return False
    return True


def is_slow_to_load(fight: Fight, fighter: Fighter) -> bool:
    return bool(fighter.weapon) and halves_to_load(fight, fighter, fighter.weapon or "") > FULL


def _first_allowed(fight: Fight, fighter: Fighter, pairs: list[tuple[str | None, str | None]]) -> Ready | None:
    for main, off in pairs:
        if (main, off) == (fighter.weapon, fighter.off_hand):
            return None
        if preview_option(fight, ready := Ready(do="ready", by=fighter.id, weapon=main, off_hand=off)).allowed:
            return ready
    return None


def draw_steel(fight: Fight, fighter: Fighter) -> Ready | None:
    """Readies his best melee weapon, with a shield or the like if he has a hand for it."""
    weapons = {key: fight.weapons[key].weapon for key in _carried(fighter)}
    guards = [key for key, weapon in weapons.items() if weapon.for_off_hand]
    steel = [key for key, weapon in weapons.items() if weapon.melee and not weapon.shield]
    steel.sort(key=lambda key: -_bite(fight, fighter, key, weapons[key].melee[0], shot=False))
    return _first_allowed(fight, fighter, [(key, off) for key in steel for off in (*guards, None)])


def draw_missile(fight: Fight, fighter: Fighter) -> Ready | None:
    shots = {
        key: weapon.missile
        for key in _carried(fighter)
        if (weapon := fight.weapons[key].weapon).missile and not weapon.melee and can_shoot(fight, fighter, key)
    }
    best = sorted(shots, key=lambda key: -_bite(fight, fighter, key, shots[key], shot=True))
    return _first_allowed(fight, fighter, [(key, None) for key in best])
