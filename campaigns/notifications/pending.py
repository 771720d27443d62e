"""Keeps a campaign's waits in step with what its apps report. For use while it is locked."""

from datetime import datetime, timedelta
from typing import Any

from django.conf import settings
from django.db.models import QuerySet
from django.utils import timezone

from campaigns import hooks
from campaigns.models import ABOUT, Campaign, Wait
from campaigns.notifications import outbox
from campaigns.notifications.awaited import Awaited
from campaigns.prepared import prepared

# These can change while the wait goes on.
WORDING = ("who", "about", "path", "place")


@prepared
def _known(campaign_id: str) -> QuerySet[Wait]:
    return Wait.objects.filter(campaign=campaign_id)


def _identity(wait: Wait) -> tuple[object, ...]:
    return wait.kind, wait.scene, wait.subject, wait.occasion, wait.player_id, wait.secret


def _row(campaign: Campaign, awaited: Awaited, now: datetime) -> Wait:
    fields: dict[str, Any] = vars(awaited) | {"about": ABOUT.dump(awaited.about)}
    return Wait(campaign=campaign, player_id=fields.pop("player"), since=now, **fields)


def _reworded(old: Wait, new: Wait) -> bool:
    changed = [name for name in WORDING if getattr(old, name) != getattr(new, name)]
    for name in changed:
        setattr(old, name, getattr(new, name))
    return bool(changed)


def refresh_pending(campaign: Campaign) -> None:
    """Updates the campaign's waits from what its apps report, and queues notices for the new ones."""
    now, awaited = timezone.now(), [] if campaign.archived else hooks.awaited(campaign)
    found = {_identity(row := _row(campaign, each, now)): row for each in awaited}
    known = {_identity(wait): wait for wait in _known(campaign.pk)}
    if ended := [wait.pk for key, wait in known.items() if key not in found]:
        Wait.objects.filter(pk__in=ended).delete()
    if reworded := [wait for key, wait in known.items() if key in found and _reworded(wait, found[key])]:
        Wait.objects.bulk_update(reworded, WORDING)
    if begun := [wait for key, wait in found.items() if key not in known]:
        Wait.objects.bulk_create(begun)
        # Somebody who is at the table answers before this, and is told nothing.
        outbox.announce(campaign.pk, begun, now + timedelta(seconds=settings.NOTICE_DELAY))
