"""Old World's own tables in an archive."""

from typing import cast

from campaigns.archive.problems import require, within
from campaigns.archive.tables import ImportContext, Table, everything, gms_only
from campaigns.models import Game
from common.json_files import unfit
from common.phrases import phrase
from sheets.archive_tables import BY_AGE, check_ledger_row, of_visible_characters
from sheets.models import Call, CompendiumEntry, SkillTest, XpEntry
from sheets.old_world.character_files import OldWorldFiles, check_book_entry
from sheets.old_world.rules import compendium
from sheets.old_world.rules.references import tested


def _check_entry(row: CompendiumEntry, around: ImportContext) -> None:
    with within("table"):
        require(row.table in compendium.TABLES, unfit(row.table))
    with within("stored"):
        entry = compendium.CODECS[cast(compendium.Table, row.table)].load(row.stored)
    check_book_entry(row.key, entry)


def _check_call(call: Call, around: ImportContext) -> None:
    with within("foe_stored"):
        str(call.foe_roll)


def _check_test(test: SkillTest, around: ImportContext) -> None:
    with within("test"):
        around.look_up(OldWorldFiles).require_known([tested(test.test)])
    with within("stored"):
        require(test.roll or test.stored is None, unfit(test.stored))
    with within("ordeal_stored"):
        str(test.ordeal)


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
]
