"""La Rochelle's calendar, and how fast its people travel."""

from collections.abc import Iterable

from common.phrases import joined, phrase
from sheets.calendar.gregorian import Gregorian
from sheets.calendar.rules.dates import Date
from sheets.calendar.rules.journeys import Pace, carried
from sheets.la_rochelle.rules.profile import Profile, foot_speed, riding_speed
from sheets.models import Character
from sheets.rules.effects import barring, total_change

# The day on which the siege began.
CALENDAR = Gregorian(Date(1627, 9, 10))


def _pace(name: str, profile: Profile) -> Pace:
    """A cell of speed is half a mile an hour on foot, and a third on a horse, which cannot gallop all day."""
    on_foot, horse = 5 * foot_speed(profile), profile.standing_horse
    if horse and (mounted := 10 * riding_speed(profile, horse) // 3) > on_foot:
        return Pace(name, mounted, phrase("on horseback"))
    causes = [phrase("armour") if profile.armour else "", phrase("wounded legs") if profile.leg_wounds else ""]
    causes += [phrase("hurt or hindered")] * (total_change(profile.effects, "movement") < 0)
    return Pace(name, on_foot, joined([phrase("on foot"), *causes]))


def _can_go(profile: Profile) -> bool:
    return profile.state == "up" and not barring(profile.effects, "move")


def paces(travellers: Iterable[Character]) -> list[Pace]:
    found = [(each.name, each.sheet) for each in travellers]
    able = [_pace(name, profile) for name, profile in found if _can_go(profile)]
    return able and able + [carried(name) for name, profile in found if not _can_go(profile)]
