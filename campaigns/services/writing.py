"""Every write is one transaction, and open pages hear of it once it is committed."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from functools import partial

from django.contrib.sessions.models import Session
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.utils import timezone

from campaigns.live.hub import hub
from campaigns.models import Campaign, Member, Receipt
from campaigns.rules.phrases import phrase
from campaigns.rules.refusal import Refusal
from campaigns.services.waits import take_stock

RECEIPT_LIFE = timedelta(days=30)

# SQLite's own wait is a sleep-and-retry that can starve a writer; a lock hands over at once.
_writers = threading.RLock()
# The campaigns that the holder of that lock is writing to, the outermost first.
_open: list[str] = []


class Repeat(Exception):
    """This request has been carried out already."""


@contextmanager
def queued() -> Iterator[None]:
    with _writers, transaction.atomic():
        yield


@contextmanager
def only_once(digest: str | None) -> Iterator[None]:
    with queued():
        if digest:
            if Receipt.objects.filter(digest=digest).exists():
                raise Repeat
            Receipt.objects.create(digest=digest)
        yield


@contextmanager
def locked(campaign_id: str, *, even_archived: bool = False) -> Iterator[Campaign]:
    with queued():
        campaign = Campaign.objects.select_for_update().get(pk=campaign_id)
        if campaign.archived and not even_archived:
            raise Refusal(phrase("This campaign is archived, so nothing in it can change. A GM can bring it back."))
        _open.append(campaign_id)
        try:
            yield campaign
        finally:
            _open.pop()
        if campaign_id not in _open:
            take_stock(campaign)
        transaction.on_commit(partial(hub.announce, campaign_id))


@contextmanager
def writing(member: Member, *, even_archived: bool = False) -> Iterator[Campaign]:
    """Locks the member's campaign, and makes sure that he did not lose his role while he waited."""
    with locked(member.campaign_id, even_archived=even_archived) as campaign:
        if not Member.objects.filter(pk=member.pk, role=member.role).exists():
            raise PermissionDenied
        member.campaign = campaign
        yield campaign


def take_stock_of_all() -> None:
    """An upgrade may have brought new kinds of wait."""
    for campaign in Campaign.objects.filter(archived=False):
        with queued():
            take_stock(campaign)


def sweep() -> None:
    with queued():
        Receipt.objects.filter(created__lt=timezone.now() - RECEIPT_LIFE).delete()
        Session.objects.filter(expire_date__lt=timezone.now()).delete()
