"""Who is awaited on a sheet or at a stopped clock."""

from collections.abc import Iterator

from django.db.models import QuerySet
from django.urls import reverse

from campaigns.hooks import Awaited
from campaigns.models import Campaign, Role
from campaigns.prepared import prepared
from sheets.games import game_of
from sheets.models import Character, Clock


@prepared
def _played(campaign_id: str) -> QuerySet[Character, tuple[str, int]]:
    seated = {"owner__memberships__campaign": campaign_id, "owner__memberships__role": Role.PLAYER}
    return Character.objects.filter(campaign=campaign_id, **seated).values_list("pk", "owner")


@prepared
def _halted(campaign_id: str) -> QuerySet[Clock, str]:
    return Clock.objects.filter(campaign=campaign_id, halt__isnull=False).values_list("pk", flat=True)


def played_in(campaign_id: str) -> dict[str, int]:
    """Returns user ids by character. A character whom no player of the campaign owns waits for the GM."""
    return dict(_played(campaign_id))


def players_of(campaign: Campaign) -> dict[str, int]:
    return played_in(campaign.pk)


def awaited(campaign: Campaign) -> Iterator[Awaited]:
    if _halted(campaign.pk):
        yield Awaited(kind="halt", who="", path=reverse("party", args=[campaign.pk]), secret=True)
    yield from game_of(campaign).awaited(campaign)
