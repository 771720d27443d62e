"""This app's part of an archive."""

from collections.abc import Iterator
from typing import Any, cast

from django.db.models import Q

from campaigns.archive.problems import require, unknown, within
from campaigns.archive.tables import ImportContext, RenderCheck, Rows, Table, everything, gms_only
from campaigns.models import Game, Member, Role
from common.json_files import MISSING, unfit
from common.phrases import phrase
from sheets.character_files.validation import (
    CampaignCatalogues,
    EntryCheck,
    check_character,
    check_entry,
    check_ledger_row,
    sheet_render_checks,
)
from sheets.downtime.pages import care
from sheets.downtime.pages.party import PartyFeed
from sheets.downtime.patients import CARE, RECOVERY
from sheets.downtime.rewinding import BODY
from sheets.la_rochelle.rules.wounds import LIMBS
from sheets.models import HALT, Call, Character, Clock, CompendiumEntry, Passage, PointsEntry, SkillTest, XpEntry
from sheets.old_world.rules import compendium
from sheets.old_world.rules.references import tested

MOST_MINUTES = 10**12


def _in_sight(characters: Rows, reader: Member) -> Rows:
    own = Q(owner=reader.user_id) if reader.role == Role.PLAYER else Q(pk__in=[])
    return characters if reader.is_gm else characters.filter(~Q(status=Character.Status.DELETED) | own)


def _of_those_in_sight(rows: Rows, reader: Member) -> Rows:
    return rows.filter(character__in=_in_sight(reader.campaign.characters.all(), reader))


def _as_the_table_reads(characters: Rows, reader: Member) -> Iterator[Character]:
    for character in characters:
        character.notes, character.scene = character.notes if character.owner_id == reader.user_id else "", ""
        yield character


def _check_character(character: Character, around: ImportContext) -> None:
    check_character(character, around.look_up(CampaignCatalogues))
    around.need("encounters", filter(None, [character.scene]))
    if around.campaign.is_old_world:
        around.need("ledger", (stint.fee for stint in getattr(character.hero, "careers", ()) if stint.fee))


def _check_entry(row: CompendiumEntry, around: ImportContext) -> None:
    with within("table"):
        require(row.table in compendium.TABLES, unfit(row.table))
    with within("stored"):
        entry = compendium.CODECS[cast(compendium.Table, row.table)].load(row.stored)
    check_entry(row.key, entry)


def _check_call(call: Call, around: ImportContext) -> None:
    with within("foe_stored"):
        str(call.foe_roll)


def _check_test(test: SkillTest, around: ImportContext) -> None:
    with within("test"):
        around.look_up(CampaignCatalogues).require([tested(test.test)])
    with within("stored"):
        require(test.roll or test.stored is None, unfit(test.stored))
    with within("ordeal_stored"):
        str(test.ordeal)


def _check_minutes(column: str, minutes: int) -> None:
    with within(column):
        require(minutes <= MOST_MINUTES, unfit(minutes))


def _check_halt(column: str, stored: object) -> None:
    with within(column):
        if stored is not None:
            halt = HALT.load(stored)
            require(halt.left >= 0, unfit(halt.left))
            list(map(str, halt.dangers))


def _check_clock(clock: Clock, around: ImportContext) -> None:
    _check_minutes("minutes", clock.minutes)
    _check_halt("halt", clock.halt)
    with within("stored_regimens"):
        around.need("characters", clock.regimens)


def _time_only(clocks: Rows, reader: Member) -> list[Clock]:
    return [Clock(campaign_id=clock.pk, minutes=clock.minutes) for clock in clocks]


def _check_change(change: dict[str, Any], *, old_world: bool) -> None:
    counts = {"fortune"} if old_world else {"health", "horse", *LIMBS.values()}
    require(change["added"].keys() == counts, unfit(change["added"]))
    for number in (*change["added"].values(), change["fights"]):
        require(type(number) is int, unfit(number))
    for course in (change["before"], change["after"]):
        (CARE if old_world else RECOVERY).load(course["recovery"])
        require(BODY.load(course["body"]) if old_world else "missing" in course, MISSING)


def _check_passage(passage: Passage, around: ImportContext) -> None:
    _check_minutes("start", passage.start)
    _check_halt("halt_before", passage.halt_before)
    with within("changes"):
        around.need("characters", passage.changes.keys())
        for change in passage.changes.values():
            _check_change(change, old_world=around.campaign.is_old_world)


BY_AGE = ("created", "pk")
TABLES = [
    Table(
        name="compendium",
        model=CompendiumEntry,
        fields="table key stored offered",
        game=Game.OLD_WORLD,
        visible=everything,
        check=_check_entry,
        label=phrase("Own or changed compendium entries"),
    ),
    Table(
        name="characters",
        model=Character,
        id="id",
        fields="id owner name biography notes stored inventory recovery status fights scene created",
        order=BY_AGE,
        visible=_in_sight,
        veiled=_as_the_table_reads,
        check=_check_character,
        label=phrase("Characters"),
    ),
    Table(
        name="points",
        model=PointsEntry,
        fields="character kind amount reason stat value health_kept author created",
        campaign="character__campaign",
        game=Game.LA_ROCHELLE,
        visible=_of_those_in_sight,
        check=lambda row, around: check_ledger_row(row, around.look_up(CampaignCatalogues)),
    ),
    Table(
        name="xp",
        model=XpEntry,
        fields="character kind amount reason what key level author created",
        campaign="character__campaign",
        game=Game.OLD_WORLD,
        visible=_of_those_in_sight,
        check=lambda row, around: check_ledger_row(row, around.look_up(CampaignCatalogues)),
    ),
    Table(
        name="calls",
        model=Call,
        id="id",
        fields="id reason foe foe_stored created",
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
    Table(
        name="clock",
        model=Clock,
        fields="minutes stored_regimens halt",
        left_out={"version": "It only tells two open pages apart."},
        visible=everything,
        veiled=_time_only,
        check=_check_clock,
    ),
    Table(
        name="passages",
        model=Passage,
        fields="start halt_before changes told provisions",
        visible=gms_only,
        check=_check_passage,
    ),
]


def _check_kits(gm: Member) -> None:
    for name in gm.campaign.characters.filter(inventory__party=True).values_list("name", flat=True):
        require(False, unknown(name))


def render_checks(gm: Member) -> Iterator[RenderCheck]:
    lore, characters = CampaignCatalogues(gm.campaign), list(gm.campaign.characters.all())
    for table, key in gm.campaign.compendium.values_list("table", "key"):
        yield f"compendium.jsonl · {key}", EntryCheck(lore, cast(compendium.Table, table), key)
    yield "characters.jsonl · inventory", lambda: _check_kits(gm)
    for character in characters:
        yield from sheet_render_checks(gm, character)
    yield phrase("Party"), PartyFeed.of(gm).frame
    yield phrase("Party"), lambda: care.cards(gm, [each.pk for each in characters])
