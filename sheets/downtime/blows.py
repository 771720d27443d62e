"""What a fight changes in a character's recovery, and the undoing of it. Each goes into the row, not yet saved.

A fight counts the blows that wound him, so that the clock knows of one even if it was healed over. One with no
recovery stored needs no count, since any wound of his is a fresh one.
"""

from dataclasses import replace

from sheets.downtime.patients import CARE, RECOVERY, soldier_of
from sheets.la_rochelle.rules.recovery import Part, Recovery
from sheets.models import Character
from sheets.old_world.rules.recovery import Care
from sheets.old_world.rules.wounds import Body


def soldiers_recovery(character: Character) -> Recovery:
    return RECOVERY.load(character.recovery) if character.recovery else Recovery()


def count_on_soldier(character: Character, parts: list[Part]) -> None:
    """Before the blow reaches his sheet, so that a wound which had healed is forgotten first."""
    if character.recovery:
        recovery = soldier_of(character).recovery
        for part in parts:
            recovery = recovery.struck(part, 1)
        character.recovery = RECOVERY.dump(recovery)


def undo_on_soldier(character: Character, part: Part, before: Recovery | None) -> int:
    """Gives the Health that the wound has bled away since. A step may have kept no `before`."""
    now = soldiers_recovery(character)
    wound = (before or now.struck(part, -1)).wound(part)
    restored = replace(now, **{part: wound})
    character.recovery = {} if restored == Recovery() else RECOVERY.dump(restored)
    return 0 if wound.bleeding else max(0, now.wound(part).bled - wound.bled)


def adventurers_care(character: Character) -> Care:
    return CARE.load(character.recovery) if character.recovery else Care()


def count_on_adventurer(character: Character, count: int) -> None:
    if character.recovery:
        character.recovery = CARE.dump(adventurers_care(character).struck(count))


def protect_adventurer(character: Character, body: Body) -> None:
    character.recovery = CARE.dump(adventurers_care(character).protected(body))


def undo_on_adventurer(character: Character, before: Care | None) -> None:
    """His hunger and thirst stay as they are. A step may have kept no `before`."""
    now = adventurers_care(character)
    restored = replace(before, food=now.food, water=now.water) if before else now.struck(-1)
    character.recovery = {} if restored == Care() else CARE.dump(restored)
