"""The six stats, their tests and the ladder of their prices."""

from dataclasses import dataclass, replace
from typing import Any, Literal

from campaigns.rules.phrases import Phrase, phrase
from campaigns.rules.refusal import Refusal
from sheets.rules.la_rochelle.changes import LABELS
from sheets.rules.la_rochelle.profile import Profile
from sheets.rules.la_rochelle.rolls import Odds

StatKey = Literal["health", "melee", "shooting", "riding", "literacy", "piety"]


@dataclass(frozen=True)
class Stat:
    key: StatKey
    is_skill: bool = False

    @property
    def label(self) -> Phrase:
        return LABELS[self.key]

    @property
    def start(self) -> int:
        return 0 if self.is_skill else 3

    @property
    def cap(self) -> int:
        return 3 if self.is_skill else 10

    def bought(self, profile: Profile) -> int:
        """Health is priced from its maximum, however hurt he is."""
        value: int = getattr(profile, "max_health" if self.key == "health" else self.key)
        return value

    def next_cost(self, profile: Profile) -> int | None:
        """A stat that the GM has set below its start costs 1 a raise until it is back there."""
        value = self.bought(profile)
        return None if value >= self.cap else max(1, value + 1 - self.start)

    def odds(self, profile: Profile) -> Odds:
        value: int = getattr(profile, self.key)
        return Odds(3 * value if self.is_skill else value)


STATS: dict[str, Stat] = {
    stat.key: stat
    for stat in (
        Stat("health"),
        Stat("melee"),
        Stat("shooting"),
        Stat("riding", is_skill=True),
        Stat("literacy", is_skill=True),
        Stat("piety", is_skill=True),
    )
}


def raised(profile: Profile, stat: Stat, points: int, *, health_kept: bool = False) -> tuple[Profile, int]:
    """The profile with the stat one higher, and the price. A wounded man who kept this raise's Health gets no more."""
    cost = stat.next_cost(profile)
    if cost is None:
        raise Refusal(phrase("{stat} is at its cap of {cap}.", stat=stat.label, cap=stat.cap), "points")
    if profile.state == "dead":
        raise Refusal(phrase("The dead learn nothing."), "points")
    if cost > points:
        reason = phrase("Not enough points: this raise costs {cost}, and {points} left.", cost=cost, points=points)
        raise Refusal(reason, "points")
    has_it = health_kept and profile.health < profile.max_health
    return _shifted(profile, stat, 1, profile.health + (not has_it)), cost


def lowered(profile: Profile, stat: Stat) -> Profile:
    if stat.bought(profile) <= stat.start:
        raise Refusal(phrase("{stat} has no raise to take back.", stat=stat.label), "points")
    # Taking back a raise is book-keeping, so it never fells or kills.
    return _shifted(profile, stat, -1, profile.health - 1 if profile.health > 1 else profile.health)


def _shifted(profile: Profile, stat: Stat, step: int, health: int) -> Profile:
    value = stat.bought(profile) + step
    changes: dict[str, Any] = {"max_health": value, "health": health} if stat.key == "health" else {stat.key: value}
    return replace(profile, **changes)
