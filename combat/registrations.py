from functools import partial

from django.template.loader import render_to_string

from campaigns import hooks
from campaigns.archive import tables
from campaigns.imports import importers
from campaigns.log import HEADLINE
from combat import archive_tables, awaited, catalogues, narration, reference
from combat.aftermath import spoils
from combat.engines import ENGINES
from combat.listing import encounters_of, running_for
from combat.rules import sheet_figures
from combat.services.encounters import replace_watch_links
from combat.services.steps import sync_all_from_sheets
from economy import hooks as economy_hooks
from sheets import hooks as sheet_hooks


def encounter_list(campaign_id: str, gm: bool) -> hooks.Frame:
    return {"encounters": render_to_string("combat/list.html", {"gm": gm, **encounters_of(campaign_id, gm=gm)})}


def scenes(campaign_id: str, gm: bool) -> list[hooks.EncounterLink]:
    listed = encounters_of(campaign_id, gm=gm).values()
    return [hooks.EncounterLink(each.pk, each.name, each.get_absolute_url()) for group in listed for each in group]


def my_fights(user_id: int) -> str:
    return render_to_string("combat/mine.html", {"encounters": running_for(user_id)})


for rulebook in ENGINES.values():
    hooks.narrators[rulebook.news] = partial(narration.narrate, rulebook=rulebook)
    hooks.narrators[rulebook.undoing] = partial(narration.narrate_undo, rulebook=rulebook)
hooks.narrators[HEADLINE] = narration.narrate_headline
hooks.awaited.append(awaited.awaited)
hooks.questions.update(awaited.QUESTIONS)
hooks.campaign_pieces.append(encounter_list)
hooks.scenes.append(scenes)
hooks.watch_link_replacers.append(replace_watch_links)
hooks.home_sections.insert(0, my_fights)
economy_hooks.standing_again.append(spoils.check_still_there)
sheet_hooks.sheet_changed.append(sync_all_from_sheets)
sheet_hooks.la_rochelle_figures.append(sheet_figures.la_rochelle_figures)
sheet_hooks.old_world_figures.append(sheet_figures.old_world_figures)
sheet_hooks.la_rochelle_aims.append(sheet_figures.la_rochelle_aims)
sheet_hooks.old_world_strikes.append(sheet_figures.old_world_strikes)
tables.TABLES.extend(archive_tables.TABLES)
tables.render_checks.insert(-1, archive_tables.render_checks)
hooks.reference_tables.update(reference.TABLES)
importers.shelves.update(catalogues.SHELVES)
