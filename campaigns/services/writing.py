"""Every write is one transaction, and open pages hear of it once it is committed."""

import threading
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.contrib.sessions.models import Session
from django.core.exceptions import PermissionDenied
from django.db import IntegrityError, connection
from django.utils import timezone

from campaigns import sql
from campaigns.live import relay
from campaigns.live.feeds import ENCOUNTER, EVERYTHING
from campaigns.models import Campaign, Member, Receipt
from campaigns.notifications.outbox import refresh_pending
from campaigns.services.locks import wait_for_writers, write_lock
from common.errors import Refusal
from common.phrases import phrase

RECEIPT_LIFE = timedelta(days=30)


class _Open(threading.local):
    """The campaigns that this thread is writing to, each with the topics that the write has touched."""

    def __init__(self) -> None:
        self.topics: dict[str, set[str]] = {}


_open = _Open()


class Repeat(Exception):
    """This request has been carried out already."""


@contextmanager
def queued() -> Iterator[None]:
    """Opens a write that belongs to no one campaign. Nobody else writes meanwhile."""
    with write_lock():
        # Two campaigns' writers who each waited here for the other would wait for ever.
        if not _open.topics:
            wait_for_writers(alone=True)
        yield


@contextmanager
def only_once(digest: str | None) -> Iterator[None]:
    """Stores a receipt with the write, or raises if there is one already.

    It locks no campaign, so whatever the write depends on must be read inside `writing`.
    """
    with write_lock():
        if digest:
            try:
                # If its twin is under way, this waits to see whether that goes through.
                Receipt.objects.create(digest=digest)
            except IntegrityError:
                raise Repeat from None
        yield


@contextmanager
def locked(
    campaign_id: str, *, even_archived: bool = False, topics: Collection[str] = (EVERYTHING,)
) -> Iterator[Campaign]:
    """Locks a campaign for a write. At the end it refreshes who is awaited, and tells open pages.

    A write that names its `topics` must `touch` whatever else it changes. One that touches only encounters
    refreshes their waits itself.
    """
    with write_lock():
        if not _open.topics:
            wait_for_writers(alone=False)
        for_update = " FOR UPDATE" if connection.features.has_select_for_update else ""
        if not (found := sql.fetch(Campaign, f"id = %s{for_update}", campaign_id)):
            raise Campaign.DoesNotExist
        campaign = found[0]
        if campaign.archived and not even_archived:
            raise Refusal(
                phrase("This campaign is archived, so nothing in it can change. A GM can bring it back."), "archived"
            )
        outermost, touched = campaign_id not in _open.topics, _open.topics.setdefault(campaign_id, set())
        touched.update(topics)
        try:
            yield campaign
            wide = not touches_only_encounters(campaign_id)
        finally:
            if outermost:
                del _open.topics[campaign_id]
        if outermost:
            if wide:
                refresh_pending(campaign)
            relay.announce(campaign_id, touched)


def touch(campaign_id: str, *topics: str) -> None:
    """Adds to the topics of the write that is under way."""
    _open.topics[campaign_id].update(topics)


def touches_only_encounters(campaign_id: str) -> bool:
    return all(each.startswith(ENCOUNTER) for each in _open.topics[campaign_id])


@contextmanager
def writing(
    member: Member, *, even_archived: bool = False, topics: Collection[str] = (EVERYTHING,)
) -> Iterator[Campaign]:
    """Locks the member's campaign, and checks that the member's role did not change while waiting for the lock."""
    with locked(member.campaign_id, even_archived=even_archived, topics=topics) as campaign:
        if not sql.rows("SELECT 1 FROM campaigns_member WHERE id = %s AND role = %s", member.pk, member.role):
            raise PermissionDenied
        member.campaign = campaign
        yield campaign


def refresh_all_pending() -> None:
    """Works out anew who is awaited in every campaign, since an upgrade may add kinds of wait."""
    for campaign in Campaign.objects.filter(archived=False):
        with queued():
            refresh_pending(campaign)


def sweep() -> None:
    """Deletes old receipts and expired sessions."""
    with queued():
        Receipt.objects.filter(created__lt=timezone.now() - RECEIPT_LIFE).delete()
        Session.objects.filter(expire_date__lt=timezone.now()).delete()
