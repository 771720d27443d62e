"""The compendium, and the ledgers of XP and points, as spreadsheets."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import Any

from django.http import Http404

from campaigns.imports.importers import Importer, Spreadsheet
from campaigns.models import Game, Member
from common.phrases import Name, Text, joined, phrase
from common.tables.cells import listed, ticked
from common.tables.preview import Item
from common.tables.schemas import OFFERED
from common.web.languages import LANGUAGES
from economy.price_list import price_list_of
from sheets.access import controls
from sheets.la_rochelle.rules.changes import change_text
from sheets.models import Character, PointsEntry, XpEntry
from sheets.old_world.book import compendium_of
from sheets.old_world.pages import compendium as pages
from sheets.old_world.pages.advance import row_label
from sheets.old_world.pages.options import by_name
from sheets.old_world.rules.career_schema import CareerSchema, NewSpeciality
from sheets.old_world.rules.compendium import TABLES, Table
from sheets.old_world.rules.entries import Career
from sheets.old_world.services.compendium import save_careers


def _careers(member: Member) -> CareerSchema:
    return CareerSchema(LANGUAGES, compendium_of(member.campaign_id), price_list_of(member.campaign_id).goods)


def _keep_careers(gm: Member, items: Sequence[Item]) -> None:
    careers = [(item.key, item.value, item.offered) for item in items if isinstance(item.value, Career)]
    save_careers(gm, careers, [item.value for item in items if isinstance(item.value, NewSpeciality)])


def _entries(table: Table, member: Member, _owner: str) -> Spreadsheet:
    """What each entry's page says."""
    book, goods = compendium_of(member.campaign_id), price_list_of(member.campaign_id).goods
    rows = []
    for key, label in by_name((key, each.label) for key, each in book.table(table).items()):
        cells: dict[object, object] = {
            Name("heading", "Name"): label,
            Name("heading", "In brief"): pages.summary(book, book.table(table)[key]),
            OFFERED.label: ticked(book.offers(table, key)),
        }
        facts = pages.facts(book, goods, table, key)
        rows.append(cells | {heading: listed(each.text for each in mentions) for heading, mentions in facts})
    headings = [*dict.fromkeys(heading for row in rows for heading in row)]
    return Spreadsheet(pages.TITLES[table], [headings, *([row.get(each, "") for each in headings] for row in rows)])


def _ledger(title: Text, member: Member, owner: str, model: Any, label: Callable[[Any], Text]) -> Spreadsheet:
    """Oldest first. A deleted character's rows are only for those who can bring him back."""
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


def _xp(member: Member, owner: str) -> Spreadsheet:
    return _ledger(Name("heading", "XP"), member, owner, XpEntry, partial(row_label, compendium_of(member.campaign_id)))


def _points_label(row: PointsEntry) -> Text:
    if row.kind == PointsEntry.Kind.RAISE:
        return change_text(row.stat, row.value - 1, row.value)
    if row.kind == PointsEntry.Kind.REFUND:
        return joined([phrase("Taken back"), change_text(row.stat, row.value, row.value - 1)], ": ")
    return phrase("Starting points") if row.kind == PointsEntry.Kind.START else row.reason


def _points(member: Member, owner: str) -> Spreadsheet:
    return _ledger(phrase("Points"), member, owner, PointsEntry, _points_label)


SHELVES: dict[tuple[str, str], Importer] = {
    (Game.OLD_WORLD, "careers"): Importer(_careers, _keep_careers, "compendium")
}
EXPORTS: dict[tuple[str, str], Callable[[Member, str], Spreadsheet]] = {
    (Game.OLD_WORLD, "xp"): _xp,
    (Game.LA_ROCHELLE, "points"): _points,
    **{(Game.OLD_WORLD, table): partial(_entries, table) for table in TABLES if table != "careers"},
}
