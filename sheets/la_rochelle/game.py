from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from django.template.loader import render_to_string

from campaigns.archive.tables import Table
from campaigns.hooks import Frame
from campaigns.imports.importers import Spreadsheet
from campaigns.la_rochelle.rules import HouseRules
from campaigns.models import Campaign, Game, Member
from common.forum_posts import Block
from common.phrases import Text, joined, phrase
from common.reference_tables import Row
from common.reference_tables import Table as ReferenceTable
from economy.rules.kit import Kit
from sheets.archive_tables import check_ledger_row, of_visible_characters
from sheets.feed import SheetFeed
from sheets.games import SheetGame, Templates
from sheets.la_rochelle import forum, page, printing
from sheets.la_rochelle.character_files import LaRochelleFiles
from sheets.la_rochelle.downtime import DOWNTIME
from sheets.la_rochelle.fields import FIELDS, Sheet
from sheets.la_rochelle.pasting import LaRochellePasting
from sheets.la_rochelle.rules.changes import change_text
from sheets.la_rochelle.rules.profile import STATES, Profile
from sheets.la_rochelle.rules.stats import RANKS, STATS
from sheets.ledger_export import ledger_spreadsheet
from sheets.models import PROFILE, Character, PointsEntry


def _stats_table(_campaign_id: str) -> ReferenceTable:
    rows = [Row(stat.label, [f"{stat.start}–{stat.cap}", "×3" if stat.is_skill else "×1"]) for stat in STATS.values()]
    return ReferenceTable(rows, [phrase("Stat"), phrase("From and to"), phrase("Target")])


def _ranks_table(_campaign_id: str) -> ReferenceTable:
    return ReferenceTable(
        [Row(joined([STATS[key].label, rank], " "), [text]) for key in RANKS for rank, text in enumerate(RANKS[key])]
    )


def _points_label(row: PointsEntry) -> Text:
    if row.kind == PointsEntry.Kind.RAISE:
        return change_text(row.stat, row.value - 1, row.value)
    if row.kind == PointsEntry.Kind.REFUND:
        return joined([phrase("Taken back"), change_text(row.stat, row.value, row.value - 1)], ": ")
    return phrase("Starting points") if row.kind == PointsEntry.Kind.START else row.reason


def _points(member: Member, owner: str) -> Spreadsheet:
    return ledger_spreadsheet(phrase("Points"), member, owner, PointsEntry, _points_label)


class LaRochelle(SheetGame):
    templates = Templates("sheets/la_rochelle")
    urls = "sheets.la_rochelle.urls"
    fields = FIELDS
    downtime = DOWNTIME
    pasting = LaRochellePasting()
    character_files = LaRochelleFiles
    reference_tables = {"stats": _stats_table, "ranks": _ranks_table}
    exporters = {"points": _points}
    record_tables = [
        Table(
            name="points",
            model=PointsEntry,
            fields="character kind amount reason stat value health_kept author created",
            campaign="character__campaign",
            game=Game.LA_ROCHELLE,
            visible=of_visible_characters,
            check=check_ledger_row,
        ),
    ]

    def new_sheet(self) -> dict[str, Any]:
        return PROFILE.dump(Profile())

    def is_dead(self, character: Character) -> bool:
        return character.profile.state == "dead"

    def open_ledger(self, member: Member, character: Character) -> None:
        points = character.campaign.rules_as(HouseRules).starting_points
        character.ledger.create(kind=PointsEntry.Kind.START, amount=points, author=member.user)

    def sheet_of(self, campaign: Campaign, character: Character) -> Sheet:
        return Sheet.of(character)

    def remove_condition(self, character: Character, name: str) -> None:
        profile = character.profile
        character.profile = replace(profile, conditions=tuple(it for it in profile.conditions if it.name != name))

    def render_sheet(self, feed: SheetFeed, character: Character) -> Frame:
        context = page.sheet_context(feed, Sheet.of(character)) | {"running": DOWNTIME.running(character)}
        return {"sheet": render_to_string(self.templates["sheet"], context)}

    def list_rows(self, characters: list[Character]) -> Mapping[str, object]:
        profiles = ((each, each.profile) for each in characters)
        return {each.pk: {"character": each, "profile": its, "state": STATES[its.state]} for each, its in profiles}

    def party_context(
        self, campaign: Campaign, party: list[Character], kits: Mapping[str, Kit], *, leads: bool
    ) -> dict[str, Any]:
        return page.party_context(party, kits)

    def forum_post(self, campaign: Campaign, character: Character) -> list[Block]:
        return list(forum.post(campaign, character))

    def printed(self, campaign: Campaign, character: Character) -> dict[str, Any]:
        return printing.filled(campaign, character)

    def printed_blank(self, campaign: Campaign) -> dict[str, Any]:
        return printing.blank()


GAME = LaRochelle()
