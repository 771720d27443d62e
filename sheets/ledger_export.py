"""A ledger of points or XP as a spreadsheet."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from django.http import Http404

from campaigns.imports.importers import Spreadsheet
from campaigns.models import Member
from common.phrases import Name, Text
from sheets.access import controls
from sheets.models import Character, PointsEntry, XpEntry


def ledger_spreadsheet(
    title: Text, member: Member, owner: str, model: Any, label: Callable[[Any], Text]
) -> Spreadsheet:
    """Lists the rows oldest first. A deleted character's are only for those who can bring him back."""
    characters = member.campaign.characters.defer("biography", "notes")
    names = {
        each.pk: each.name
        for each in (characters.filter(pk=owner) if owner else characters)
        if each.status != Character.Status.DELETED or controls(member, each)
    }
    if owner and not names:
        raise Http404

    def rows(entries: Iterable[PointsEntry | XpEntry]) -> Iterator[Sequence[object]]:
        yield [
            Name("heading", "Time, UTC"),
            Name("heading", "Whose"),
            Name("heading", "What for"),
            Name("heading", "Change"),
            Name("heading", "Balance"),
        ]
        balances = dict.fromkeys(names, 0)
        for entry in entries:
            balances[entry.character_id] += entry.amount
            yield [entry.created, names[entry.character_id], label(entry), entry.amount, balances[entry.character_id]]

    return Spreadsheet(title, rows(model.objects.filter(character__in=names).order_by("id")), names.get(owner, ""))
