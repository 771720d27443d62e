"""How a fight changes a character's stored recovery, and how undo takes that back. Nothing here saves the row.

A fight counts the blows that wound him, so that the clock notices a wound even if a cure has hidden it. A character
with no stored recovery needs no count, since any wound of his is fresh.
"""

from dataclasses import replace

from common.codec import Codec
from sheets.models import Character
from sheets.old_world.rules.recovery import Care
from sheets.old_world.rules.wounds import Body

CARE = Codec[Care](Care)


def care_of(character: Character) -> Care:
    return CARE.load(character.recovery) if character.recovery else Care()


def count_blow(character: Character) -> None:
    if character.recovery:
        character.recovery = CARE.dump(care_of(character).struck(1))


def protect(character: Character, body: Body) -> None:
    """Marks his present wounds as safe from infection."""
    character.recovery = CARE.dump(care_of(character).protected(body))


def undo_blow(character: Character, before: Care | None) -> None:
    """Restores his recovery to `before`, if the step kept that. His hunger and thirst stay as they are."""
    now = care_of(character)
    restored = replace(before, food=now.food, water=now.water) if before else now.struck(-1)
    character.recovery = {} if restored == Care() else CARE.dump(restored)
