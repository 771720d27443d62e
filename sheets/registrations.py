from campaigns import hooks
from campaigns.archive import tables
from campaigns.imports import importers
from economy import hooks as economy_hooks
from sheets import account_deletion, archive_tables, awaited, catalogues, reference
from sheets.character_files import importing
from sheets.downtime import news as downtime_news
from sheets.downtime.services.clock import note_wounds
from sheets.hooks import sheet_changed
from sheets.kit_owners import bearers, kit_changed, kit_page_head
from sheets.la_rochelle import narration
from sheets.listing import my_characters, party, voices
from sheets.old_world import narration as old_world_narration
from sheets.old_world import news

hooks.narrators[narration.SHEET_NEWS] = narration.narrate
hooks.narrators[news.KIND] = old_world_narration.narrate
hooks.awaited.append(awaited.awaited)
hooks.questions.update(awaited.QUESTIONS)
hooks.narrators[downtime_news.KIND] = downtime_news.narrate
sheet_changed.append(note_wounds)
hooks.campaign_pieces.append(party)
hooks.voices.append(voices)
hooks.characters_of.append(account_deletion.characters_of)
hooks.farewells.append(account_deletion.pass_to_the_gm)
hooks.home_sections.append(my_characters)
economy_hooks.bearers.append(bearers)
economy_hooks.page_heads.append(kit_page_head)
economy_hooks.inventory_changed.append(kit_changed)
hooks.reference_tables.update(reference.TABLES)
tables.TABLES.extend(archive_tables.TABLES)
tables.render_checks.insert(-1, archive_tables.render_checks)
hooks.narrators[importing.IMPORTED] = importing.narrate
importers.shelves.update(catalogues.SHELVES)
importers.exports.update(catalogues.EXPORTS)
