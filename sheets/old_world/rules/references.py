"""The keys that a sheet or an entry names, for taking those entries along and for checking what comes from a file."""

from collections.abc import Iterable, Iterator
from typing import Literal

from economy.rules.goods import Catalogue
from sheets.old_world.rules.adventurer import Adventurer
from sheets.old_world.rules.compendium import Compendium, TableName
from sheets.old_world.rules.creation import Making
from sheets.old_world.rules.entries import (
    ANY,
    CHARACTERISTICS,
    Career,
    Choice,
    Entry,
    Race,
    Skill,
    Spell,
    Talent,
    family,
)
from sheets.old_world.rules.trappings import SPECIAL, read_kit

Shelf = TableName | Literal["goods", "characteristics"]
# A skill's or a talent's key may have a speciality.
Reference = tuple[Shelf, str]
GAINED_FROM: dict[str, Shelf] = {"advance": "characteristics", "skill": "skills", "talent": "talents"}


def _each(shelf: Shelf, keys: Iterable[str]) -> list[Reference]:
    return [(shelf, key) for key in keys]


def _sides(choices: Iterable[Choice]) -> list[str]:
    return [side for choice in choices for side in choice]


def _goods(choices: Iterable[Choice]) -> list[Reference]:
    return _each("goods", (each.key for side in _sides(choices) for each in read_kit(side) if each.key not in SPECIAL))


def gained(kind: str, key: str) -> Reference:
    """For a gain, or a row of the XP ledger."""
    return GAINED_FROM.get(kind, "careers"), key


def tested(key: str) -> Reference:
    return "characteristics" if key in CHARACTERISTICS else "skills", key


def named_by_sheet(sheet: Making | Adventurer) -> Iterator[Reference]:
    if isinstance(sheet, Making):
        yield from _each("races", filter(None, [sheet.race]))
        yield from _each("careers", filter(None, [sheet.career, *sheet.rolled_careers]))
        yield from _each("talents", sheet.random_talents)
        return
    yield "races", sheet.race
    yield from _each("careers", (stint.career for stint in sheet.careers))
    yield from (gained(gain.kind, gain.key) for gain in sheet.gains)
    if sheet.plan:
        yield "careers", sheet.plan.career
        yield from _goods(sheet.plan.waived)


def named_by_entry(entry: Entry) -> Iterator[Reference]:
    """All but a career's exits, which would lead on through the whole book."""
    if isinstance(entry, Race | Career):
        yield from _each("skills", _sides(entry.skills))
        yield from _each("talents", _sides(entry.talents))
    match entry:
        case Race():
            yield from _each("talents", (key for key, _highest in entry.talent_table))
        case Career():
            yield from _each("races", (*entry.only, *entry.only_as_first, *entry.barred, *entry.fees))
            yield from _goods(entry.trappings)
        case Talent():
            yield from _each("talents", entry.needs)
            yield from (tested(key) for bonus in entry.bonuses for key in bonus.tests)
        case Spell():
            yield "talents", entry.talent


def is_known(reference: Reference, book: Compendium, goods: Catalogue) -> bool:
    shelf, key = reference
    if shelf == "goods" or shelf == "characteristics":
        return key in (goods if shelf == "goods" else CHARACTERISTICS)
    entry, detail = book.table(shelf).get(family(key)), key.partition(":")[2]
    if isinstance(entry, Skill | Talent) and detail:
        spells = isinstance(entry, Talent) and entry.one_spell_each
        return detail == ANY or detail in (book.spells if spells else entry.specialities)
    return key in book.table(shelf)
