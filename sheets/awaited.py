"""Who is awaited on a sheet or at a stopped clock."""

from collections.abc import Iterator

from django.urls import reverse

from campaigns import sql
from campaigns.hooks import Awaited
from campaigns.live.feeds import read_once
from campaigns.models import Campaign, Role
from sheets.games import game_of
from sheets.models import Clock

PLAYED = """
    SELECT sheet.id, owner_id FROM sheets_character sheet
    JOIN campaigns_member member ON member.campaign_id = sheet.campaign_id AND user_id = owner_id
    WHERE sheet.campaign_id = %s AND role = %s
"""


@read_once
def played_in(campaign_id: str) -> dict[str, int]:
    """Returns user ids by character. A character whom no player of the campaign owns waits for the GM."""
    return dict(sql.rows(PLAYED, campaign_id, Role.PLAYER.value))


def awaited(campaign: Campaign) -> Iterator[Awaited]:
    if Clock.objects.filter(campaign=campaign, halt__isnull=False).exists():
        yield Awaited(kind="halt", who="", path=reverse("party", args=[campaign.pk]), secret=True)
    yield from game_of(campaign).awaited(campaign)
