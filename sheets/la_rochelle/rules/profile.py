"""A fighting man's numbers and kit: what a sheet, a bestiary entry and a fighter have in common."""

from dataclasses import dataclass
from typing import Annotated, Literal

from annotated_types import Interval, Len, MaxLen

from common.errors import Refusal
from common.phrases import Text, joined, phrase, signed
from economy.la_rochelle.rules.weapons import FISTS, SHIELD, SHIELD_STRENGTH, Armoury, Name
from sheets.la_rochelle.rules.rolls import MAX_MODIFIER

MAX_NUMBER = 99
MIN_HEALTH = -99_999
MAX_WOUNDS = 9999
HORSE_HEALTH = 7
MAX_CONDITIONS = 10

Key = Annotated[str, Len(1, 60)]
Count = Annotated[int, Interval(ge=0, le=MAX_NUMBER)]
# Blows that were already on their way still land on the dead, so Health can sink far.
Health = Annotated[int, Interval(ge=MIN_HEALTH, le=MAX_NUMBER)]
Rank = Annotated[int, Interval(ge=0, le=3)]
ShieldLeft = Annotated[float, Interval(ge=0, le=MAX_NUMBER)]
Wounds = Annotated[int, Interval(ge=0, le=MAX_WOUNDS)]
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
class Condition:
    """Modifies all his tests until it is lifted, until round `last_round` ends, or with `once` for one test."""

    name: Name
    modifier: Annotated[int, Interval(ge=-MAX_MODIFIER, le=MAX_MODIFIER)] = 0
    last_round: Annotated[int, Interval(ge=0, le=999_999)] | None = None
    once: bool = False

    @property
    def is_lasting(self) -> bool:
        return self.last_round is None and not self.once

    @property
    def label(self) -> Text:
        return joined([self.name, signed(self.modifier) if self.modifier else ""], " ")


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
    conditions: Annotated[tuple[Condition, ...], MaxLen(MAX_CONDITIONS)] = ()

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
    speed = WALK - profile.armour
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
