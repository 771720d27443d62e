from collections.abc import Collection, Iterable, Mapping

from campaigns.archive.tables import RenderCheck, Table
from campaigns.hooks import AccountDeletion, Extension, Frame, Narrator, Question, TableMaker
from campaigns.imports.importers import Exporter, Importer
from campaigns.models import Campaign, Member
from campaigns.notifications.awaited import Awaited
from economy.hooks import InventoryHooks
from economy.old_world.rules.burden import Bearer
from sheets import account_deletion, archive_tables, awaited, catalogues, kit_owners, listing, reference
from sheets.character_files import importing
from sheets.downtime import news as downtime_news
from sheets.downtime.services.clock import note_wounds
from sheets.hooks import SheetHooks
from sheets.la_rochelle import narration
from sheets.old_world import narration as old_world_narration
from sheets.old_world import news


class SheetsExtension(Extension, InventoryHooks, SheetHooks):
    home_position = 1

    def narrators(self) -> dict[str, Narrator]:
        return {
            narration.SHEET_NEWS: narration.narrate,
            news.KIND: old_world_narration.narrate,
            downtime_news.KIND: downtime_news.narrate,
            importing.IMPORTED: importing.narrate,
        }

    def questions(self) -> Mapping[str, Question]:
        return awaited.QUESTIONS

    def awaited(self, campaign: Campaign) -> Iterable[Awaited]:
        return awaited.awaited(campaign)

    def home_section(self, user_id: int) -> str:
        return listing.my_characters(user_id)

    def campaign_fragments(self, campaign_id: str, *, gm: bool) -> Frame:
        return listing.party(campaign_id, gm)

    def voices(self, member: Member, encounter_id: str) -> dict[str, str]:
        return listing.voices(member.campaign_id, member.user_id, encounter_id)

    def character_names(self, user_id: int) -> dict[str, list[str]]:
        return account_deletion.characters_of(user_id)

    def reference_tables(self) -> dict[str, TableMaker]:
        return reference.TABLES

    def importers(self, game: str) -> dict[str, Importer]:
        return {kind: each for (its_game, kind), each in catalogues.SHELVES.items() if its_game == game}

    def exporters(self, game: str) -> dict[str, Exporter]:
        return {kind: each for (its_game, kind), each in catalogues.EXPORTS.items() if its_game == game}

    def archive_tables(self) -> list[Table]:
        return archive_tables.TABLES

    def render_checks(self, gm: Member) -> Iterable[RenderCheck]:
        return archive_tables.render_checks(gm)

    def on_account_deleted(self, deletion: AccountDeletion) -> None:
        account_deletion.pass_to_the_gm(deletion)

    def bearers(self, inventory_ids: Collection[str]) -> dict[str, Bearer]:
        return kit_owners.bearers(inventory_ids)

    def inventory_heading(self, member: Member, inventory_id: str) -> str:
        return kit_owners.kit_page_head(member, inventory_id)

    def on_inventories_changed(self, member: Member, inventory_ids: Collection[str]) -> None:
        kit_owners.kit_changed(member, inventory_ids)

    def on_sheets_changed(self, member: Member, character_ids: Collection[str]) -> None:
        note_wounds(member, character_ids)


EXTENSION = SheetsExtension()
