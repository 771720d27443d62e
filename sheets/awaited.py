"""Who is awaited on a sheet or at a stopped clock."""

from collections.abc import Iterator

from django.urls import reverse

from campaigns.hooks import Awaited
from campaigns.live.feeds import read_once
from campaigns.models import Campaign, Role
from sheets.games import game_of
from sheets.models import Character, Clock


@read_once
def played_in(campaign_id: str) -> dict[str, int]:
    """Returns user ids by character. A character whom no player of the campaign owns waits for the GM."""
    seated = {"owner__memberships__campaign": campaign_id, "owner__memberships__role": Role.PLAYER}
    return dict(Character.objects.filter(campaign=campaign_id, **seated).values_list("pk", "owner"))


def awaited(campaign: Campaign) -> Iterator[Awaited]:
    if Clock.objects.filter(campaign=campaign, halt__isnull=False).exists():
        yield Awaited(kind="halt", who="", path=reverse("party", args=[campaign.pk]), secret=True)
    yield from game_of(campaign).awaited(campaign)
