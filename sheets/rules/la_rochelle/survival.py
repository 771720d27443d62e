"""The chance of bleeding to death if nobody helps."""

from dataclasses import replace
from functools import lru_cache

from sheets.rules.clock import MAX_ADVANCE
from sheets.rules.la_rochelle.recovery import PARTS, Convalescent, Part
from sheets.rules.survival import course


def _alone(patient: Convalescent, part: Part) -> Convalescent:
    """Man and horse bleed apart, so the other's dice need not be followed."""
    profile = patient.profile
    other = replace(profile, horse=None) if part == "man" else replace(profile, health=profile.max_health)
    return replace(patient, profile=other)


@lru_cache(maxsize=256)
def chance_of_dying(patient: Convalescent, part: Part = "man", minutes: int = MAX_ADVANCE) -> float:
    """Within so many minutes. Nought for one who is dead already."""

    def is_closed(each: Convalescent) -> bool:
        return each.stage(part) not in ("untested", "bleeding")

    if is_closed(patient):
        return 0.0
    deaths = course({_alone(patient, part): 1.0}, 0, minutes, befalls=lambda it: it.health(part) < 0, is_safe=is_closed)
    return sum(chance for _minute, chance in deaths)


def in_danger(patient: Convalescent, minutes: int = MAX_ADVANCE) -> list[tuple[Part, float]]:
    return [(part, chance) for part in PARTS if (chance := chance_of_dying(patient, part, minutes))]
