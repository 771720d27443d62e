"""La Rochelle's awards and tests for several characters at once."""

from collections.abc import Collection

from campaigns.access import require_gm
from campaigns.models import Member
from campaigns.services.writing import writing
from sheets.rules.la_rochelle.stats import Stat
from sheets.services import points, rolls
from sheets.services.characters import picked


def award_points(gm: Member, ids: Collection[str], amount: int, reason: str) -> None:
    with writing(require_gm(gm)):
        for character in picked(gm, ids):
            points.award(gm, character, amount, reason)


def roll_for_all(gm: Member, ids: Collection[str], stat: Stat, modifier: int, *, secret: bool) -> None:
    with writing(require_gm(gm)):
        for character in picked(gm, ids):
            rolls.roll_stat(gm, character, stat, modifier, secret=secret)
