"""Putting notices into the outbox, inside the transaction that gives cause for them."""

from collections.abc import Collection, Iterator
from datetime import datetime
from typing import Any

from django.conf import settings
from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.urls import reverse

from campaigns.live import relay
from campaigns.models import Campaign, Channel, Contact, Notice, Role, Service, Wait
from campaigns.notifications.awaited import Awaited
from campaigns.prepared import prepared

STOPPED = "stopped_chat"


def usable() -> QuerySet[Channel]:
    channels = Channel.objects.filter(stopped=False)
    return channels if settings.SENDS_MAIL else channels.exclude(service=Service.EMAIL)


@prepared
def _listening(campaign_id: str, *, mail: bool) -> QuerySet[Any]:
    """Selects the channels. `mail` only picks the prepared query, since `usable` depends on that setting."""
    muted = Contact.muted.through.objects.filter(contact=OuterRef("user"), campaign=campaign_id)
    ours = Q(campaign=campaign_id) | Q(user__memberships__campaign=campaign_id, user__is_active=True)
    channels = usable().filter(ours, ~Exists(muted), paused=False, code="").annotate(role=F("user__memberships__role"))
    return channels.order_by("service")


def listening(campaign_id: str) -> list[tuple[Channel, str | None]]:
    """Returns the campaign's chats, and the mailboxes of the members who want its mail, with their roles."""
    return [(each, each.role) for each in _listening(campaign_id, mail=settings.SENDS_MAIL)]


def is_told(channel: Channel, role: str | None, wait: Wait) -> bool:
    if channel.service != Service.EMAIL:
        return not wait.secret
    return channel.user_id == wait.player_id if wait.player_id else role == Role.GM


def announce(campaign_id: str, waits: Collection[Wait], due: datetime) -> list[Notice]:
    channels = listening(campaign_id)
    return put(
        [Notice(channel=to, wait=wait, due=due) for to, role in channels for wait in waits if is_told(to, role, wait)]
    )


@prepared
def _stopped(campaign_id: str) -> QuerySet[Channel, str]:
    return Channel.objects.filter(campaign=campaign_id, stopped=True).values_list("service", flat=True)


def stopped_chats(campaign: Campaign) -> Iterator[Awaited]:
    """Reports each stopped chat to the GMs, so that nobody relies on notices that do not come."""
    for name in _stopped(campaign.pk):
        path = reverse("by_post", args=[campaign.pk])
        yield Awaited(kind=STOPPED, subject=name, who=str(Service(name).label), path=path, secret=True)


def put(notices: list[Notice]) -> list[Notice]:
    if notices:
        relay.wake_sender()
    return Notice.objects.bulk_create(notices)
