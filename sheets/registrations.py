from campaigns import hooks
from campaigns.books import shelves
from campaigns.moving import tables
from economy import hooks as economy_hooks
from sheets import archive_tables, awaited, books, farewell, narration, reference
from sheets.bearing import bearers, kit_changed, kit_page_head
from sheets.downtime import news as downtime_news
from sheets.downtime.services.clock import note_wounds
from sheets.hooks import sheet_changed
from sheets.listing import my_characters, party, voices
from sheets.moving import arriving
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
hooks.characters_of.append(farewell.characters_of)
hooks.farewells.append(farewell.pass_to_the_gm)
hooks.home_sections.append(my_characters)
economy_hooks.bearers.append(bearers)
economy_hooks.page_heads.append(kit_page_head)
economy_hooks.inventory_changed.append(kit_changed)
hooks.reference_tables.update(reference.TABLES)
tables.TABLES.extend(archive_tables.TABLES)
tables.trials.insert(-1, archive_tables.trials)
hooks.narrators[arriving.IMPORTED] = arriving.narrate
shelves.shelves.update(books.SHELVES)
shelves.exports.update(books.EXPORTS)
