"""This app's part of an archive."""

from collections.abc import Iterator
from typing import Any

from django.db.models import Q

from campaigns.archive.format import require, unknown, within
from campaigns.archive.tables import ImportContext, RenderCheck, Rows, Table, everything, gms_only
from campaigns.models import Member, Role
from common.json_files import unfit
from common.phrases import phrase
from sheets.downtime import pages
from sheets.downtime.pages import PartyFeed
from sheets.downtime.patients import Change, Downtime
from sheets.games import all_games, game_of
from sheets.models import HALT, Character, Clock, Passage, PointsEntry, XpEntry

MOST_MINUTES = 10**12
BY_AGE = ("created", "pk")


def visible_characters(characters: Rows, reader: Member) -> Rows:
    own = Q(owner=reader.user_id) if reader.role == Role.PLAYER else Q(pk__in=[])
    return characters if reader.is_gm else characters.filter(~Q(status=Character.Status.DELETED) | own)


def of_visible_characters(rows: Rows, reader: Member) -> Rows:
    return rows.filter(character__in=visible_characters(reader.campaign.characters.all(), reader))


def _without_secrets(characters: Rows, reader: Member) -> Iterator[Character]:
    for character in characters:
        character.notes, character.encounter_id = character.notes if character.owner_id == reader.user_id else "", ""
        yield character


def _check_character(character: Character, context: ImportContext) -> None:
    files = context.look_up(game_of(context.campaign).character_files)
    files.check_character(character)
    files.upgrade(character)
    context.need("encounters", filter(None, [character.encounter_id]))
    context.need("portraits", filter(None, [character.portrait]))
    context.need("ledger", files.ledger_entries_named(character))


def check_ledger_row(row: PointsEntry | XpEntry, context: ImportContext) -> None:
    context.look_up(game_of(context.campaign).character_files).check_ledger_row(row)


def _check_minutes(column: str, minutes: int) -> None:
    with within(column):
        require(minutes <= MOST_MINUTES, unfit(minutes))


def _check_halt(column: str, stored: object) -> None:
    with within(column):
        if stored is not None:
            halt = HALT.load(stored)
            require(halt.left >= 0, unfit(halt.left))
            list(map(str, halt.dangers))


def _check_clock(clock: Clock, context: ImportContext) -> None:
    _check_minutes("minutes", clock.minutes)
    _check_halt("halt", clock.halt)
    with within("stored_regimens"):
        context.need("characters", clock.regimens)


def _time_only(clocks: Rows, reader: Member) -> list[Clock]:
    return [Clock(campaign_id=clock.pk, minutes=clock.minutes) for clock in clocks]


def _check_change(change: Change, downtime: Downtime[Any]) -> None:
    require(change["added"].keys() == set(downtime.counted), unfit(change["added"]))
    for number in (*change["added"].values(), change["fights"]):
        require(type(number) is int, unfit(number))
    for course in (change["before"], change["after"]):
        downtime.check_course(course)


def _check_passage(passage: Passage, context: ImportContext) -> None:
    _check_minutes("start", passage.start)
    _check_halt("halt_before", passage.halt_before)
    with within("changes"):
        context.need("characters", passage.changes.keys())
        for change in passage.changes.values():
            _check_change(change, game_of(context.campaign).downtime)
    with within("mended"):
        context.need("inventories", passage.mended.keys())
        for wounds in (each for animals in passage.mended.values() for each in animals.values()):
            require(type(wounds) is int, unfit(wounds))


CHARACTERS = Table(
    name="characters",
    model=Character,
    id="id",
    fields="id owner name portrait biography notes stored inventory recovery status fights encounter_id created",
    order=BY_AGE,
    visible=visible_characters,
    for_players=_without_secrets,
    check=_check_character,
    label=phrase("Characters"),
)
CLOCK = [
    Table(
        name="clock",
        model=Clock,
        fields="minutes stored_regimens halt",
        left_out={"version": "It only tells two open pages apart."},
        visible=everything,
        for_players=_time_only,
        check=_check_clock,
    ),
    Table(
        name="passages",
        model=Passage,
        fields="start halt_before changes told provisions mended",
        visible=gms_only,
        check=_check_passage,
    ),
]


def tables() -> list[Table]:
    catalogues = (table for game in all_games() for table in game.catalogue_tables)
    return [*catalogues, CHARACTERS, *(table for game in all_games() for table in game.record_tables), *CLOCK]


def _check_kits(gm: Member) -> None:
    for name in gm.campaign.characters.filter(inventory__party=True).values_list("name", flat=True):
        require(False, unknown(name))


def render_checks(gm: Member) -> Iterator[RenderCheck]:
    game, characters = game_of(gm.campaign), list(gm.campaign.characters.all())
    yield from game.catalogue_render_checks(gm.campaign)
    yield "characters.jsonl · inventory", lambda: _check_kits(gm)
    for character in characters:
        yield from game.sheet_render_checks(gm, character)
    yield phrase("Party"), PartyFeed.of(gm).frame
    yield phrase("Party"), lambda: pages.cards(gm, [each.pk for each in characters])
