"""A character's file, with those of his campaign's own entries that he needs."""

from typing import Any

from campaigns.models import Member
from economy.price_list import measures_of
from sheets.access import reads_notes
from sheets.character_files.format import FORMAT, CharacterFile, Row
from sheets.games import game_of
from sheets.models import Character


def file_of(reader: Member, character: Character) -> CharacterFile:
    campaign, game = character.campaign, game_of(character.campaign)
    kit, files = character.inventory.kit(measures_of(campaign)), game.character_files(campaign)
    rows: list[Any] = list(game.ledger.objects.filter(character=character).order_by("id"))
    entries = files.exported_entries(character, rows, {each.key for each in kit.things})
    return CharacterFile(
        format=FORMAT,
        kind="character",
        game=campaign.game,
        name=character.name,
        biography=character.biography,
        notes=character.notes if reads_notes(reader, character) else "",
        fights=character.fights,
        unspent=sum(row.amount for row in rows),
        pennies=kit.coins.pennies,
        sheet=files.exported_sheet(character),
        recovery=character.recovery.get("value"),
        kit=character.inventory.stored.get("value", {}),
        ledger=[Row(**{name: getattr(row, name) for name in Row.model_fields if hasattr(row, name)}) for row in rows],
        entries=sorted(entries, key=lambda entry: (entry.table, entry.key)),
    )
