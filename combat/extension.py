from collections.abc import Collection, Iterable, Mapping
from functools import partial

from django.template.loader import render_to_string

from campaigns.archive.tables import RenderCheck, Table
from campaigns.hooks import EncounterLink, Extension, Frame, Narrator, Question, Tab, TableMaker
from campaigns.imports.importers import Importer
from campaigns.log import HEADLINE
from campaigns.models import Campaign, Member
from campaigns.notifications.awaited import Awaited
from combat import archive_tables, awaited, catalogues, narration
from combat.aftermath import spoils
from combat.games import game_of
from combat.la_rochelle.rules import sheet_figures as la_rochelle_figures
from combat.listing import encounters_of, running_for
from combat.old_world.rules import sheet_figures as old_world_figures
from combat.rules.games import engine_of
from combat.services.encounters import replace_watch_links
from combat.services.steps import sync_all_from_sheets
from common.games import FOLDERS
from common.phrases import phrase
from economy.hooks import InventoryHooks
from economy.models import Entry
from sheets import hooks as sheet_hooks
from sheets.hooks import SheetHooks


class CombatExtension(Extension, InventoryHooks, SheetHooks):
    home_position = -1
    tabs = (Tab(100, "bestiary", phrase("Bestiary"), gm_only=True),)

    def narrators(self) -> dict[str, Narrator]:
        narrators: dict[str, Narrator] = {HEADLINE: narration.narrate_headline}
        for engine in map(engine_of, FOLDERS):
            narrators[engine.news] = partial(narration.narrate, engine=engine)
            narrators[engine.undoing] = partial(narration.narrate_undo, engine=engine)
        return narrators

    def questions(self) -> Mapping[str, Question]:
        return awaited.QUESTIONS

    def awaited(self, campaign: Campaign) -> Iterable[Awaited]:
        return awaited.awaited(campaign)

    def home_section(self, user_id: int) -> str:
        return render_to_string("combat/mine.html", {"encounters": running_for(user_id)})

    def campaign_fragments(self, campaign_id: str, *, gm: bool) -> Frame:
        return {"encounters": render_to_string("combat/list.html", {"gm": gm, **encounters_of(campaign_id, gm=gm)})}

    def encounters(self, campaign_id: str, *, gm: bool) -> list[EncounterLink]:
        listed = encounters_of(campaign_id, gm=gm).values()
        return [EncounterLink(each.pk, each.name, each.get_absolute_url()) for group in listed for each in group]

    def reference_tables(self) -> Mapping[str, TableMaker]:
        return {key: table for game in FOLDERS for key, table in game_of(game).reference_tables.items()}

    def importers(self, game: str) -> dict[str, Importer]:
        return {"foes": catalogues.FOES}

    def archive_tables(self) -> list[Table]:
        return archive_tables.TABLES

    def render_checks(self, gm: Member) -> Iterable[RenderCheck]:
        return archive_tables.render_checks(gm)

    def replace_watch_links(self, campaign_id: str) -> None:
        replace_watch_links(campaign_id)

    def check_reinstatement(self, entry: Entry) -> None:
        spoils.check_still_there(entry)

    def on_sheets_changed(self, member: Member, character_ids: Collection[str]) -> None:
        sync_all_from_sheets(member, character_ids)


sheet_hooks.la_rochelle_figures.append(la_rochelle_figures.figures)
sheet_hooks.old_world_figures.append(old_world_figures.figures)
sheet_hooks.la_rochelle_aims.append(la_rochelle_figures.aims)
sheet_hooks.old_world_strikes.append(old_world_figures.strikes)

EXTENSION = CombatExtension()
