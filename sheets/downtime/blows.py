"""Fights count the blows that wound a character, so that the clock knows of one even if it was healed over.

Each goes into the row, which is not yet saved. Undo counts with a minus. One with no recovery stored needs no count,
since any wound of his is a fresh one.
"""

from sheets.downtime.patients import CARE, RECOVERY
from sheets.models import Character
from sheets.rules.la_rochelle.recovery import Part


def count_on_soldier(character: Character, part: Part, count: int) -> None:
    if character.recovery:
        character.recovery = RECOVERY.dump(RECOVERY.load(character.recovery).struck(part, count))


def count_on_adventurer(character: Character, count: int) -> None:
    if character.recovery:
        character.recovery = CARE.dump(CARE.load(character.recovery).struck(count))
