"""How a fight changes a character's stored recovery, and how undo takes that back. Nothing here saves the row.

A fight counts the blows that wound him, so that the clock notices a wound even if a cure has hidden it. A character
with no stored recovery needs no count, since any wound of his is fresh.
"""

from dataclasses import replace

from common.codec import Codec
from sheets.la_rochelle.rules.recovery import Convalescent, Part, Recovery
from sheets.models import Character

RECOVERY = Codec[Recovery](Recovery)


def recovery_of(character: Character) -> Recovery:
    return RECOVERY.load(character.recovery) if character.recovery else Recovery()


def patient_of(character: Character, *, active: bool = False) -> Convalescent:
    return Convalescent(character.pk, character.name, character.profile, recovery_of(character), active).noticed()


def count_blows(character: Character, parts: list[Part]) -> None:
    """Counts a blow on each part. Call it before the sheet is changed, so that a healed wound is forgotten first."""
    if character.recovery:
        recovery = patient_of(character).recovery
        for part in parts:
            recovery = recovery.struck(part, 1)
        character.recovery = RECOVERY.dump(recovery)


def undo_blow(character: Character, part: Part, before: Recovery | None) -> int:
    """Restores the wound to `before`, if the step kept that, and returns the Health that has bled away since."""
    now = recovery_of(character)
    wound = (before or now.struck(part, -1)).wound(part)
    restored = replace(now, **{part: wound})
    character.recovery = {} if restored == Recovery() else RECOVERY.dump(restored)
    return 0 if wound.bleeding else max(0, now.wound(part).bled - wound.bled)
