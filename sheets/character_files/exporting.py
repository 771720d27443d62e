"""A character's file, with as much of his campaign's own books as he needs."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from campaigns.models import Member
from economy.models import CampaignGoods, CampaignWeapon
from economy.price_list import measures_of
from sheets.character_files.format import FORMAT, CharacterFile, Entry, Row
from sheets.character_files.validation import named_by_row
from sheets.la_rochelle.page import SheetFeed
from sheets.models import HERO, Character, XpEntry
from sheets.old_world.book import compendium_of
from sheets.old_world.rules.adventurer import Adventurer
from sheets.old_world.rules.compendium import CODECS, CORE, Compendium
from sheets.old_world.rules.entries import Career, family
from sheets.old_world.rules.entries import Entry as BookEntry
from sheets.old_world.rules.ordeals import between_fights
from sheets.old_world.rules.references import Reference, named_by_entry, named_by_hero


def _sheet(character: Character) -> dict[str, Any]:
    """Without what ties him to a fight or to the campaign's ledger."""
    stored = character.stored
    if character.campaign.is_old_world and isinstance(hero := character.hero, Adventurer):
        careers = tuple(replace(stint, fee="") for stint in hero.careers)
        stored = HERO.dump(
            replace(hero, careers=careers, body=between_fights(hero.body) if character.scene else hero.body)
        )
    return dict(stored["value"])


def _needed(references: list[Reference], book: Compendium) -> set[Reference]:
    """With all that those name in their turn."""
    needed: set[Reference] = set()
    while references:
        shelf, key = references.pop()
        references += [("spells", key.partition(":")[2])] if shelf == "talents" and ":" in key else []
        if (shelf, key := family(key)) in needed:
            continue
        needed.add((shelf, key))
        if shelf != "goods" and shelf != "characteristics" and (entry := book.table(shelf).get(key)):
            references += named_by_entry(entry)
    return needed


def _cut_loose(entry: BookEntry, needed: set[Reference], book: Compendium) -> BookEntry:
    """An exit that stays behind is kept by its name."""
    if not isinstance(entry, Career):
        return entry
    behind = [key for key in entry.exits if key not in CORE.careers and ("careers", key) not in needed]
    exits = tuple(key for key in entry.exits if key not in behind)
    return replace(entry, exits=exits, beyond=(*entry.beyond, *(book.careers[key].name for key in behind)))


def _old_world_entries(character: Character, rows: list[XpEntry], goods: set[str]) -> Iterator[Entry]:
    book, hero = compendium_of(character.campaign_id), character.hero
    talents = hero.known("talent") if isinstance(hero, Adventurer) else []
    spells: list[Reference] = [("spells", key) for key, spell in book.spells.items() if spell.talent in talents]
    needed = _needed([*named_by_hero(hero), *spells, *(each for row in rows for each in named_by_row(row))], book)
    for table, key, offered in character.campaign.compendium.values_list("table", "key", "offered"):
        for shelf in (each for each in CODECS if each == table and (each, key) in needed):
            value = CODECS[shelf].dump(_cut_loose(book.table(shelf)[key], needed, book))["value"]
            yield Entry(table=shelf, key=key, offered=offered, value=value)
    keys = goods | {key for shelf, key in needed if shelf == "goods"}
    for row in CampaignGoods.objects.filter(campaign=character.campaign_id, key__in=keys):
        yield Entry(table="goods", key=row.key, offered=row.offered, value=row.stored["value"])


def _weapons(character: Character) -> Iterator[Entry]:
    for row in CampaignWeapon.objects.filter(campaign=character.campaign_id, key__in=character.profile.weapon_keys):
        yield Entry(table="weapons", key=row.key, offered=row.offered, value=row.stored["value"])


def file_of(reader: Member, character: Character) -> CharacterFile:
    campaign = character.campaign
    kit, old_world = character.inventory.kit(measures_of(campaign)), campaign.is_old_world
    rows: list[Any] = list((character.xp_ledger if old_world else character.ledger).order_by("id"))
    entries = (
        _old_world_entries(character, rows, {each.key for each in kit.things}) if old_world else _weapons(character)
    )
    return CharacterFile(
        format=FORMAT,
        kind="character",
        game="old-world" if old_world else "la-rochelle",
        name=character.name,
        biography=character.biography,
        notes=character.notes if SheetFeed.of(reader, character).reads_notes else "",
        fights=character.fights,
        unspent=sum(row.amount for row in rows),
        pennies=kit.coins.pennies,
        sheet=_sheet(character),
        recovery=character.recovery.get("value"),
        kit=character.inventory.stored.get("value", {}),
        ledger=[Row(**{name: getattr(row, name) for name in Row.model_fields if hasattr(row, name)}) for row in rows],
        entries=sorted(entries, key=lambda entry: (entry.table, entry.key)),
    )
