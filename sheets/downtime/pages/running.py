"""What is running on a sheet: "bleeding, next loss in 25 min"."""

from typing import Any

from sheets.downtime.patients import patients_of
from sheets.models import Character, Clock


def context(character: Character) -> dict[str, Any]:
    """Nothing runs in a fight, or for one who has left the party."""
    if character.scene or not character.is_active:
        return {}
    clock = Clock.of(character.campaign_id)
    patient = patients_of(character.campaign, [character], clock.regimens).get(character.pk)
    return {"running": patient.running(clock.minutes) if patient else []}
