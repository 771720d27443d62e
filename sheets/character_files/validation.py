"""What must hold of sheets and entries that come from a file."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from campaigns.archive.problems import require, unknown, within
from campaigns.archive.tables import RenderCheck
from campaigns.archive_tables import require_slug
from campaigns.models import Campaign, Member
from common.codec import Codec
from common.json_files import MISSING, unfit
from common.phrases import phrase
from economy.la_rochelle.weapons import weapon_list_of
from economy.price_list import price_list_of
from sheets.downtime.patients import CARE, RECOVERY
from sheets.la_rochelle.page import SheetFeed
from sheets.la_rochelle.rules.stats import STATS
from sheets.models import Character, PointsEntry, XpEntry
from sheets.old_world.book import compendium_of
from sheets.old_world.equipped import equipped_characters
from sheets.old_world.pages import compendium as pages
from sheets.old_world.pages import paths
from sheets.old_world.pages.feed import TABS, OldWorldSheetFeed
from sheets.old_world.rules.adventurer import Adventurer
from sheets.old_world.rules.characteristics import CHARACTERISTICS, MAIN
from sheets.old_world.rules.compendium import Table
from sheets.old_world.rules.creation import Making
from sheets.old_world.rules.entries import Career, Entry, Race, Skill, Talent
from sheets.old_world.rules.references import Reference, gained, is_known, named_by_entry, named_by_hero
from sheets.old_world.rules.wounds import MAX_WOUNDS

MAKING, ADVENTURER = Codec[Making](Making), Codec[Adventurer](Adventurer)
MOST_GAINS = 2000
MOST_CAREERS = 100
MOST_XP = 10**7


class CampaignCatalogues:
    """All that a campaign's sheets can name."""

    def __init__(self, campaign: Campaign) -> None:
        self.old_world = campaign.is_old_world
        self.book, self.goods = compendium_of(campaign.pk), price_list_of(campaign.pk).goods
        self.weapons = weapon_list_of(campaign.pk).weapons

    def require(self, references: Iterable[Reference]) -> None:
        for reference in references:
            require(is_known(reference, self.book, self.goods), unknown(reference[1]))


def _in_range(column: str, numbers: Iterable[int], least: int, most: int) -> None:
    with within(column):
        for number in numbers:
            require(least <= number <= most, unfit(number))


def _complete(column: str, figures: Iterable[str], wanted: Iterable[str]) -> None:
    for key in sorted(set(wanted) - set(figures)):
        with within(f"{column} › {key}"):
            require(False, MISSING)


def _check_hero(hero: Making | Adventurer, lore: CampaignCatalogues) -> None:
    if isinstance(hero, Adventurer):
        _complete("starting", hero.starting, CHARACTERISTICS)
        _in_range("starting", hero.starting.values(), -MAX_WOUNDS, MAX_WOUNDS)
        with within("careers"):
            require(hero.careers, MISSING)
            require(len(hero.careers) <= MOST_CAREERS, phrase("its length must be at most {limit}", limit=MOST_CAREERS))
        with within("gains"):
            require(len(hero.gains) <= MOST_GAINS, phrase("its length must be at most {limit}", limit=MOST_GAINS))
        _in_range("paid", [*(each.paid or 0 for each in hero.gains), *(each.paid for each in hero.careers)], 0, MOST_XP)
        _in_range("breakdowns", [hero.breakdowns], 0, MAX_WOUNDS)
    elif throws := hero.throws:
        _complete("throws › profile", throws.profile, MAIN)
        _in_range("throws", (*throws.profile.values(), throws.crowns), 2, 20)
        _in_range("throws", (throws.wounds, throws.fate), 1, 10)
    lore.require(named_by_hero(hero))


def check_character(character: Character, lore: CampaignCatalogues, sheet: str = "stored") -> None:
    with within("name"):
        require(character.name.strip(), MISSING)
    with within(sheet):
        if lore.old_world:
            # Read as the one kind that it claims to be, so that faults are not listed for both.
            making = character.stored.get("value", {}).get("kind") == "making"
            _check_hero((MAKING if making else ADVENTURER).load(character.stored), lore)
        else:
            for key in character.profile.weapon_keys | {character.profile.weapon}:
                require(key in lore.weapons, unknown(key))
    with within("recovery"):
        if character.recovery != {}:
            (CARE if lore.old_world else RECOVERY).load(character.recovery)


def named_by_row(row: XpEntry) -> list[Reference]:
    return [] if row.kind in (XpEntry.Kind.START, XpEntry.Kind.AWARD) else [gained(row.what, row.key)]


def check_ledger_row(row: XpEntry | PointsEntry, lore: CampaignCatalogues) -> None:
    _in_range("amount", [row.amount], -MOST_XP, MOST_XP)
    if isinstance(row, XpEntry):
        with within("key"):
            lore.require(named_by_row(row))
    else:
        with within("stat"):
            require(row.stat in ("", *STATS), unknown(row.stat))


def check_entry(key: str, entry: Entry) -> None:
    """By itself. What it names is checked once the whole compendium is there."""
    require_slug("key", key)
    with within("name"):
        require(0 < len(entry.name) <= 200, unfit(entry.name))
    for speciality in entry.specialities if isinstance(entry, Skill | Talent) else ():
        require_slug("specialities", speciality)
    if isinstance(entry, Race):
        _complete("profile", entry.profile, MAIN)
    if isinstance(entry, Race | Career):
        require(all((*entry.skills, *entry.talents, *getattr(entry, "trappings", ()))), unfit([]))


@dataclass(frozen=True)
class EntryCheck:
    lore: CampaignCatalogues
    table: Table
    key: str

    def __call__(self) -> None:
        book, entry = self.lore.book, self.lore.book.table(self.table)[self.key]
        self.lore.require([*named_by_entry(entry), *(("careers", key) for key in getattr(entry, "exits", ()))])
        str(pages.row_of(book, self.table, self.key)["summary"])
        [str(each.text) for _title, its in pages.facts(book, self.lore.goods, self.table, self.key) for each in its]


def _paths(character: Character) -> None:
    for standing in equipped_characters(character.campaign, [character]).values():
        paths.context(standing, character.xp, "")


def sheet_render_checks(member: Member, character: Character) -> Iterator[RenderCheck]:
    if not member.campaign.is_old_world:
        yield character.name, SheetFeed.of(member, character).frame
        return
    for tab in TABS:
        yield character.name, OldWorldSheetFeed.at(member, character, tab).frame
    yield character.name, lambda: _paths(character)
