"""What a blow does to a man or his horse."""

from dataclasses import dataclass
from typing import Any, Literal, TypeVar

from common.frozen import changed
from economy.la_rochelle.rules.weapons import Weapon
from sheets.la_rochelle.rules.profile import MAX_WOUNDS, MIN_HEALTH, Profile

Zone = Literal["weapon_arm", "body", "head", "off_arm", "legs", "horse", "horse_head"]

HORSE_ZONES = ("horse", "horse_head")
LIMBS = {"weapon_arm": "weapon_arm_wounds", "off_arm": "off_arm_wounds", "legs": "leg_wounds"}

P = TypeVar("P", bound=Profile)


@dataclass(frozen=True)
class Damage:
    weapon: int
    doubled: bool
    armour: int

    @property
    def dealt(self) -> int:
        return max(0, self.weapon * (2 if self.doubled else 1) - self.armour)


def damage(weapon: Weapon, zone: Zone, victim: Profile) -> Damage:
    armour = victim.horse.armour if zone in HORSE_ZONES and victim.horse else victim.armour
    return Damage(weapon.damage, zone in ("head", "horse_head"), armour)


def wounded(victim: P, zone: Zone, dealt: int) -> P:
    """The numbers stay within what can be stored, wherever the GM had set them."""
    if zone in HORSE_ZONES:
        horse = victim.horse
        return changed(victim, horse=horse and changed(horse, health=max(MIN_HEALTH, horse.health - dealt)))
    changes: dict[str, Any] = {"health": max(MIN_HEALTH, victim.health - dealt)}
    if dealt and zone in LIMBS:
        changes[LIMBS[zone]] = min(MAX_WOUNDS, getattr(victim, LIMBS[zone]) + 1)
    return changed(victim, **changes)


def arm_penalty(profile: Profile, weapon: Weapon) -> int:
    """For the weapon in the main hand."""
    return max(profile.weapon_arm_wounds, profile.off_arm_wounds) if weapon.both_hands else profile.weapon_arm_wounds
