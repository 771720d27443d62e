"""Importing an archive.

Uploading creates a hidden campaign, which the preview shows. Confirming makes the user its GM.
"""

import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import IO

from django.db.models import Q, QuerySet
from django.http import Http404
from django.utils import timezone

from campaigns import hooks
from campaigns.archive import claims
from campaigns.archive.format import MANIFEST, MAX_MEGABYTES, MAX_UNPACKED_MEGABYTES, ArchiveReader, Problems
from campaigns.archive.loading import ArchiveLoader, manifest_in
from campaigns.limits import check_room_for_campaign
from campaigns.models import Campaign, Claim, Member, PendingImport, Role, User
from campaigns.services.locks import write_lock
from campaigns.services.writing import locked, queued
from common.errors import Refusal
from common.phrases import Text, phrase

PATIENCE = timedelta(days=1)
MAX_UNDER_WAY = 2
DELETED_AT_ONCE = 500

# By user. It is kept in memory, so that an import which died with its server or its disk does not count.
_under_way = Counter[int]()
_counting = threading.Lock()


def discard(imports: QuerySet[PendingImport]) -> None:
    """Deletes unconfirmed campaigns, a few rows at a time so that others can write meanwhile."""
    for campaign_id in list(imports.values_list("pk", flat=True)):
        with queued():
            # From here on it cannot be confirmed.
            if not PendingImport.objects.filter(pk=campaign_id).update(summary=None):
                continue
        for table in reversed(hooks.archive_tables()):
            rows = table.model._default_manager.filter(**{table.campaign: campaign_id})
            while pks := list(rows.values_list("pk", flat=True)[:DELETED_AT_ONCE]):
                with write_lock():
                    rows.filter(pk__in=pks).delete()
        with queued():
            Campaign.objects.filter(pk=campaign_id).delete()


def sweep() -> None:
    discard(PendingImport.objects.filter(created__lt=timezone.now() - PATIENCE))


@contextmanager
def _counted(user: User) -> Iterator[None]:
    with _counting:
        if _under_way[user.pk] >= MAX_UNDER_WAY:
            raise Refusal(phrase("Your other archives are still being read. Wait for them first."))
        _under_way[user.pk] += 1
    try:
        yield
    finally:
        with _counting:
            _under_way[user.pk] -= 1


def receive(
    user: User, file: IO[bytes], megabytes: int = MAX_MEGABYTES, unpacked: int = MAX_UNPACKED_MEGABYTES
) -> PendingImport:
    """Reads an archive into a hidden campaign, which replaces any that the user has left unconfirmed.

    A faulty archive raises `InvalidFile`, and leaves nothing behind.
    """
    check_room_for_campaign(user)
    problems = Problems()
    with problems.at():
        reader = ArchiveReader(file, megabytes, unpacked)
    problems.stop_if_any()
    with problems.at(MANIFEST):
        loader = ArchiveLoader(reader, manifest_in(reader))
    problems.stop_if_any()
    with _counted(user):
        sweep()
        discard(PendingImport.objects.filter(user=user, summary__isnull=False))
        return _read(user, loader)


def _read(user: User, loader: ArchiveLoader) -> PendingImport:
    manifest = loader.manifest
    with queued():
        loader.campaign.save_base(raw=True, force_insert=True)
        pending = PendingImport.objects.create(campaign=loader.campaign, user=user)
        # A new campaign is given some rows at once, such as the party's pot. This one brings its own.
        for table in hooks.archive_tables():
            table.model._default_manager.filter(**{table.campaign: pending.campaign_id}).delete()
    try:
        places = loader.run()
        pending.summary = manifest.model_dump(include={"archived", "whole", "rows"})
        pending.summary["exported_by"] = places[manifest.exported_by].pk
        with queued():
            pending.save(update_fields=["summary"])
    except BaseException:
        discard(PendingImport.objects.filter(pk=pending.pk))
        raise
    return pending


def counts_in(pending: PendingImport) -> list[tuple[Text, int]]:
    rows = (pending.summary or {})["rows"]
    return [(table.label, rows[table.name]) for table in hooks.archive_tables() if table.label and rows.get(table.name)]


def places_for_the_gm(pending: PendingImport) -> list[Claim]:
    """Returns the claims that the importing user may take. The exporter's comes first."""
    exporter = (pending.summary or {})["exported_by"]
    places = pending.campaign.claims.filter(Q(role=Role.GM) | Q(pk=exporter)).defer("holdings").order_by("joined")
    return sorted(places, key=lambda claim: claim.pk != exporter)


def confirm(pending: PendingImport, user: User, place: str = "") -> Campaign:
    """Makes the user the campaign's GM, either in a former member's place or as a new member."""
    with locked(pending.campaign_id, even_archived=True) as campaign:
        if not (pending.summary and PendingImport.objects.filter(pk=pending.pk, summary__isnull=False).exists()):
            if campaign.members.filter(user=user).exists():
                return campaign
            raise Http404
        places = {claim.pk: claim for claim in places_for_the_gm(pending)}
        if place and place not in places:
            raise Refusal(phrase("There is nobody like that in this campaign."))
        check_room_for_campaign(user)
        if place:
            places[place].role = Role.GM
            claims.hand_over(places[place], user)
        else:
            Member.objects.create(campaign=campaign, user=user, role=Role.GM)
        campaign.archived = pending.summary["archived"]
        campaign.save(update_fields=["archived"])
        PendingImport.objects.filter(pk=pending.pk).delete()
    return campaign
