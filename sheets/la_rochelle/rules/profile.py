"""A fighting man's numbers and kit, which a sheet, a foe and a fighter share, and what a blow does to them."""

from dataclasses import dataclass
from typing import Annotated, Any, Literal, TypeVar

from annotated_types import Interval, Len, MaxLen

from common.codec import Codec
from common.dice import Modifier
from common.errors import Refusal
from common.frozen import changed
from common.phrases import Text, joined, phrase
from economy.la_rochelle.rules.weapons import FISTS, MAX_DAMAGE, SHIELD, SHIELD_STRENGTH, Armoury, Weapon
from sheets.rules.effects import ALL, MAX_EFFECTS, UPGRADES, Effect, changes_to, total_change

MAX_NUMBER = 99
MIN_HEALTH = -99_999
MAX_WOUNDS = 9999
HORSE_HEALTH = 7

Key = Annotated[str, Len(1, 60)]
Count = Annotated[int, Interval(ge=0, le=MAX_NUMBER)]
# Blows that were already on their way still land on the dead, so Health can sink far.
Health = Annotated[int, Interval(ge=MIN_HEALTH, le=MAX_NUMBER)]
Rank = Annotated[int, Interval(ge=0, le=3)]
ShieldLeft = Annotated[float, Interval(ge=0, le=MAX_NUMBER)]
Wounds = Annotated[int, Interval(ge=0, le=MAX_WOUNDS)]
Effects = Annotated[tuple[Effect, ...], MaxLen(MAX_EFFECTS)]
State = Literal["up", "unconscious", "dead"]

STATES = {"up": phrase("standing"), "unconscious": phrase("unconscious"), "dead": phrase("dead")}


def state_at(health: int) -> State:
    return "up" if health > 0 else "unconscious" if health == 0 else "dead"


@dataclass(frozen=True, kw_only=True)
class Horse:
    health: Health = HORSE_HEALTH
    armour: Annotated[int, Interval(ge=0, le=2)] = 0

    @property
    def max_health(self) -> int:
        return max(HORSE_HEALTH, self.health)


@dataclass(frozen=True, kw_only=True)
class Profile:
    health: Health = 3
    max_health: Count = 0  # 0 stands for "unhurt": as much as `health`
    melee: Count = 3
    shooting: Count = 3
    riding: Rank = 0
    literacy: Rank = 0
    piety: Rank = 0
    armour: Rank = 0
    weapon: Key = FISTS
    off_hand: Key | None = None
    spare: Key | None = None
    shield: ShieldLeft = SHIELD_STRENGTH
    weapon_arm_wounds: Wounds = 0
    off_arm_wounds: Wounds = 0
    leg_wounds: Wounds = 0
    horse: Horse | None = None
    # Cells a side, on a map.
    size: Annotated[int, Interval(ge=1, le=3)] = 1
    effects: Effects = ()

    def __post_init__(self) -> None:
        if self.max_health < self.health or self.max_health < 1:
            object.__setattr__(self, "max_health", max(self.health, 1))

    @property
    def state(self) -> State:
        return state_at(self.health)

    @property
    def standing_horse(self) -> Horse | None:
        return self.horse if self.horse and self.horse.health > 0 else None

    @property
    def shield_left(self) -> float:
        """For forms and files, where a whole number reads 7 and not 7.0."""
        return int(self.shield) if self.shield == int(self.shield) else self.shield

    @property
    def weapon_keys(self) -> set[str]:
        return {key for key in (self.weapon, self.off_hand, self.spare) if key and key != SHIELD}


PROFILE_FIELDS = tuple(Profile.__dataclass_fields__)


WALK = 6
GALLOP = 15
RIDING_CAPS = (6, 9, 12, 15)


def foot_speed(profile: Profile) -> int:
    speed = max(1, WALK - profile.armour + total_change(profile.effects, "movement"))
    if profile.leg_wounds >= 2:
        return 1
    return max(1, speed // 2) if profile.leg_wounds else speed


def gallop(profile: Profile, horse: Horse) -> int:
    return GALLOP - profile.armour - horse.armour


def riding_speed(profile: Profile, horse: Horse) -> int:
    return min(gallop(profile, horse), RIDING_CAPS[profile.riding])


def check_kit(profile: Profile, armoury: Armoury) -> None:
    if SHIELD in (profile.weapon, profile.spare):
        raise Refusal(phrase("A shield goes in the off hand."), "kit")
    for key in sorted(profile.weapon_keys):
        if key not in armoury:
            known = joined(sorted(armoury))
            raise Refusal(phrase("There is no weapon “{key}”. These exist: {known}.", key=key, known=known), "kit")
    held = armoury.get(profile.off_hand or "")
    if held and held.both_hands:
        raise Refusal(phrase("{weapon}: needs both hands, so it cannot go in the off hand.", weapon=held.label), "kit")


def in_off_hand(profile: Profile, armoury: Armoury) -> str | None:
    """A shield or dagger stays slung while the weapon takes both hands."""
    return None if armoury[profile.weapon].both_hands else profile.off_hand


def kit_summary(profile: Profile, armoury: Armoury) -> Text:
    held = in_off_hand(profile, armoury)
    off_hand = phrase("Shield") if held == SHIELD else armoury[held].label if held else ""
    return joined([armoury[profile.weapon].label, off_hand], " + ")


PROFILE = Codec[Profile](Profile, UPGRADES)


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


def protection(profile: Profile) -> int:
    """Returns the armour that a blow meets, with what effects add."""
    return max(0, profile.armour + total_change(profile.effects, "armour")) if profile.effects else profile.armour


def wielded(profile: Profile, weapon: Weapon) -> Weapon:
    """Returns the weapon with what effects add to its damage."""
    if profile.effects and (more := total_change(profile.effects, "damage")):
        return changed(weapon, damage=max(0, min(MAX_DAMAGE, weapon.damage + more)))
    return weapon


def damage(weapon: Weapon, zone: Zone, victim: Profile) -> Damage:
    armour = victim.horse.armour if zone in HORSE_ZONES and victim.horse else protection(victim)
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


def effect_modifiers(profile: Profile, stat: str) -> list[Modifier]:
    """Returns what effects add to the die in a test of a stat."""
    return [Modifier("condition", amount, name.text) for amount, name in changes_to(profile.effects, ALL, stat)]
