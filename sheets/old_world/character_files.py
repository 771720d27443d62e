"""Checks the Old World sheets, records and compendium entries that come from a file, and picks those that go out."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Any, cast

from campaigns.archive.format import require, unknown, within
from campaigns.archive.tables import ImportContext, Table, everything, gms_only
from campaigns.archive_tables import require_slug
from campaigns.models import Campaign, Game, Member
from common.codec import Codec
from common.json_files import MISSING, unfit
from common.phrases import Text, phrase
from economy.models import GOODS_CODEC, CampaignGoods
from economy.old_world.pages import render_price_list
from economy.old_world.price_list import check_goods, price_list_of, save_goods
from economy.old_world.rules.catalogue import GOODS
from economy.rules.goods import Goods
from economy.services.animals import hurt_mount
from sheets.archive_tables import BY_AGE, check_ledger_row, of_visible_characters
from sheets.character_files.format import MOST_XP, CharacterFiles, Entry, require_in_range
from sheets.models import Call, Character, CompendiumEntry, GridSkills, SkillTest, XpEntry
from sheets.old_world.equipped import equipped_characters
from sheets.old_world.pages import compendium as pages
from sheets.old_world.pages.party import lines_of
from sheets.old_world.rules import compendium
from sheets.old_world.rules.adventurer import Adventurer
from sheets.old_world.rules.compendium import CODECS, CORE, Compendium, TableName
from sheets.old_world.rules.creation import Making
from sheets.old_world.rules.entries import CHARACTERISTICS, LABELS, MAIN, Career, Race, Skill, Spell, Talent, family
from sheets.old_world.rules.entries import Entry as BookEntry
from sheets.old_world.rules.ordeals import between_fights
from sheets.old_world.rules.references import Reference, gained, is_known, named_by_entry, named_by_sheet, tested
from sheets.old_world.rules.wounds import MAX_WOUNDS
from sheets.old_world.services.compendium import save, set_offered
from sheets.old_world.stored import CARE, SHEET, compendium_of, foe_roll_of, ordeal_of, roll_of
from sheets.rules.effects import UPGRADES

MAKING, ADVENTURER = Codec[Making](Making, UPGRADES), Codec[Adventurer](Adventurer, UPGRADES)
MOST_GAINS = 2000
MOST_CAREERS = 100


def _require_all(column: str, figures: Iterable[str], wanted: Iterable[str]) -> None:
    for key in sorted(set(wanted) - set(figures)):
        with within(f"{column} › {key}"):
            require(False, MISSING)


def _check_hero(sheet: Making | Adventurer) -> None:
    if isinstance(sheet, Adventurer):
        _require_all("starting", sheet.starting, CHARACTERISTICS)
        require_in_range("starting", sheet.starting.values(), -MAX_WOUNDS, MAX_WOUNDS)
        with within("careers"):
            require(sheet.careers, MISSING)
            require(
                len(sheet.careers) <= MOST_CAREERS, phrase("its length must be at most {limit}", limit=MOST_CAREERS)
            )
        with within("gains"):
            require(len(sheet.gains) <= MOST_GAINS, phrase("its length must be at most {limit}", limit=MOST_GAINS))
        require_in_range(
            "paid", [*(each.paid or 0 for each in sheet.gains), *(each.paid for each in sheet.careers)], 0, MOST_XP
        )
        require_in_range("breakdowns", [sheet.breakdowns], 0, MAX_WOUNDS)
    elif throws := sheet.throws:
        _require_all("throws › profile", throws.profile, MAIN)
        require_in_range("throws", (*throws.profile.values(), throws.crowns), 2, 20)
        require_in_range("throws", (throws.wounds, throws.fate), 1, 10)


def _named_by_row(row: XpEntry) -> list[Reference]:
    return [] if row.kind in (XpEntry.Kind.START, XpEntry.Kind.AWARD) else [gained(row.what, row.key)]


def check_book_entry(key: str, entry: BookEntry) -> None:
    """Checks an entry by itself. What it names is checked once the whole compendium is there."""
    require_slug("key", key)
    with within("name"):
        require(0 < len(entry.name) <= 200, unfit(entry.name))
    for speciality in entry.specialities if isinstance(entry, Skill | Talent) else ():
        require_slug("specialities", speciality)
    if isinstance(entry, Race):
        _require_all("profile", entry.profile, MAIN)
    if isinstance(entry, Race | Career):
        require(all((*entry.skills, *entry.talents, *getattr(entry, "trappings", ()))), unfit([]))


def _needed(references: list[Reference], book: Compendium) -> set[Reference]:
    """Returns the references, with everything that their entries name in turn."""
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


def _for_export(entry: BookEntry, needed: set[Reference], book: Compendium) -> BookEntry:
    """Replaces a career's exits that are not exported with their plain names."""
    if not isinstance(entry, Career):
        return entry
    behind = [key for key in entry.exits if key not in CORE.careers and ("careers", key) not in needed]
    exits = tuple(key for key in entry.exits if key not in behind)
    return replace(entry, exits=exits, beyond=(*entry.beyond, *(book.careers[key].name for key in behind)))


def _nature(entry: Goods | BookEntry) -> object:
    """What a character would lose if a namesake that differs in it took the entry's place."""
    match entry:
        case Goods():
            return entry.nature
        case Spell():
            return entry.talent
        case Talent():
            return entry.profile, entry.bonuses, entry.fortune, entry.sanity, entry.specialities.keys()
    return None


class OldWorldFiles(CharacterFiles):
    codecs = {"goods": GOODS_CODEC, **{str(table): codec for table, codec in CODECS.items()}}
    recovery = CARE

    def __init__(self, campaign: Campaign) -> None:
        super().__init__(campaign)
        self.book, self.price_list = compendium_of(campaign.pk), price_list_of(campaign.pk)
        self.goods = self.price_list.goods

    def require_known(self, references: Iterable[Reference]) -> None:
        for reference in references:
            require(is_known(reference, self.book, self.goods), unknown(reference[1]))

    def exported_sheet(self, character: Character) -> dict[str, Any]:
        if not isinstance(sheet := character.sheet, Adventurer):
            return super().exported_sheet(character)
        careers = tuple(replace(stint, fee="") for stint in sheet.careers)
        body = between_fights(sheet.body) if character.encounter_id else sheet.body
        return dict(SHEET.dump(replace(sheet, careers=careers, body=body))["value"])

    def exported_entries(self, character: Character, ledger: list[XpEntry], goods: set[str]) -> Iterator[Entry]:
        book, sheet = self.book, character.sheet
        talents = sheet.known("talent") if isinstance(sheet, Adventurer) else []
        spells: list[Reference] = [("spells", key) for key, spell in book.spells.items() if spell.talent in talents]
        needed = _needed(
            [*named_by_sheet(sheet), *spells, *(each for row in ledger for each in _named_by_row(row))], book
        )
        for table, key, offered in character.campaign.compendium.values_list("table", "key", "offered"):
            for shelf in (each for each in CODECS if each == table and (each, key) in needed):
                value = CODECS[shelf].dump(_for_export(book.table(shelf)[key], needed, book))["value"]
                yield Entry(table=shelf, key=key, offered=offered, value=value)
        keys = goods | {key for shelf, key in needed if shelf == "goods"}
        for row in CampaignGoods.objects.filter(campaign=character.campaign_id, key__in=keys):
            yield Entry(table="goods", key=row.key, offered=row.offered, value=row.stored["value"])

    def check_sheet(self, character: Character) -> None:
        # Read as the one kind that it claims to be, so that faults are not listed for both.
        making = character.stored.get("value", {}).get("kind") == "making"
        sheet = MAKING.load(character.stored) if making else ADVENTURER.load(character.stored)
        _check_hero(sheet)
        self.require_known(named_by_sheet(sheet))

    def upgrade(self, character: Character) -> None:
        if isinstance(sheet := character.sheet, Adventurer) and sheet.body.mount_lost:
            hurt_mount(self.campaign, character.inventory_id, sheet.body.mount_lost)
            character.sheet = replace(sheet, body=replace(sheet.body, mount_lost=0))

    def check_ledger_keys(self, row: XpEntry) -> None:
        with within("key"):
            self.require_known(_named_by_row(row))

    def ledger_entries_named(self, character: Character) -> Iterable[str]:
        return (stint.fee for stint in getattr(character.sheet, "careers", ()) if stint.fee)

    def catalogue(self, table: str) -> Mapping[str, Any]:
        """Returns a table with its replaced entries last, so that a name finds the campaign's own."""
        if table == "goods":
            return {**self.price_list.listed, **self.goods}
        return {**self.book.listed(cast(TableName, table)), **self.book.table(cast(TableName, table))}

    def can_stand_for(self, ours: Any, theirs: Any) -> bool:
        """A shipped entry cannot stand for another kind of thing, which would not fit the file's kit or sheet."""
        shipped = (*GOODS.values(), *CORE.talents.values(), *CORE.spells.values())
        return _nature(ours) == _nature(theirs) or all(ours is not it for it in shipped)

    def check_entry(self, entry: Entry, value: Any) -> None:
        if entry.table != "goods":
            check_book_entry(entry.key, value)

    def differs(self, theirs: Any, ours: Any) -> bool:
        if isinstance(theirs, Career):
            theirs = replace(theirs, exits=ours.exits, beyond=ours.beyond)
        return super().differs(theirs, ours)

    def save_entry(self, gm: Member, entry: Entry, value: Any, *, new: bool) -> None:
        if entry.table == "goods":
            check_goods(entry.key, value)
            save_goods(gm, value, entry.key, from_file=True, offered=entry.offered)
            return
        table = cast(TableName, entry.table)
        save(gm, table, value, entry.key, from_file=True)
        if new and not entry.offered:
            set_offered(gm, table, entry.key, offered=False)

    def check_saved(self, table: str, key: str) -> None:
        if table == "goods":
            return
        entry, known = self.catalogue(table)[key], cast(TableName, table)
        self.require_known([*named_by_entry(entry), *(("careers", each) for each in getattr(entry, "exits", ()))])
        str(pages.row_of(self.book, known, key)["summary"])
        [str(each.text) for _title, its in pages.facts(self.book, self.goods, known, key) for each in its]

    def render_catalogues(self) -> None:
        render_price_list(self.campaign.pk)

    def summary(self, character: Character) -> tuple[Text, list[tuple[Text, object]]]:
        made = equipped_characters(self.campaign, [character]).values()
        main = ((LABELS[key], each.profile.value(key)) for each in made for key in MAIN)
        return lines_of([character])[character.pk].who, [*main, (phrase("Unspent XP"), character.xp)]


def _check_entry(row: CompendiumEntry, context: ImportContext) -> None:
    with within("table"):
        require(row.table in compendium.TABLES, unfit(row.table))
    with within("stored"):
        entry = compendium.CODECS[cast(compendium.TableName, row.table)].load(row.stored)
    check_book_entry(row.key, entry)


def _check_call(call: Call, context: ImportContext) -> None:
    with within("foe_stored"):
        str(foe_roll_of(call))


def _check_test(test: SkillTest, context: ImportContext) -> None:
    with within("test"):
        context.look_up(OldWorldFiles).require_known([tested(test.test)])
    with within("stored"):
        require(roll_of(test) or test.stored is None, unfit(test.stored))
    with within("ordeal_stored"):
        str(ordeal_of(test))


CATALOGUES = [
    Table(
        name="compendium",
        model=CompendiumEntry,
        fields="table key stored offered",
        game=Game.OLD_WORLD,
        visible=everything,
        check=_check_entry,
        label=phrase("Own or changed compendium entries"),
    ),
]
RECORDS = [
    Table(
        name="xp",
        model=XpEntry,
        fields="character kind amount reason what key level author created",
        campaign="character__campaign",
        game=Game.OLD_WORLD,
        visible=of_visible_characters,
        check=check_ledger_row,
    ),
    Table(
        name="calls",
        model=Call,
        id="id",
        fields="id reason foe foe_stored card created",
        order=BY_AGE,
        game=Game.OLD_WORLD,
        visible=gms_only,
        check=_check_call,
    ),
    Table(
        name="tests",
        model=SkillTest,
        id="id",
        fields="id character call opposes test modifier ordeal_stored stored rerolled fresh created",
        campaign="character__campaign",
        order=BY_AGE,
        game=Game.OLD_WORLD,
        visible=gms_only,
        check=_check_test,
    ),
    Table(name="grid-skills", model=GridSkills, fields="tests", game=Game.OLD_WORLD, visible=everything),
]
