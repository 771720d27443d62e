"""The characters that an encounter holds."""

from typing import Any

from django.db.models import QuerySet

from campaigns.prepared import prepared
from combat.models import Encounter
from combat.protocols import SomeFight
from common.errors import Refusal
from common.phrases import phrase
from sheets.models import Character
from sheets.services import check_in_the_party

# By character id. These are the JSON of `Step.sheets` and `Step.written`.
Known = dict[str, dict[str, Any]]
Written = dict[str, dict[str, Any]]


def characters_in(encounter: Encounter, ids: set[str]) -> list[Character]:
    return list(Character.objects.filter(campaign=encounter.campaign_id, pk__in=ids).briefly())


@prepared
def _seats(campaign_id: str) -> QuerySet[Character, tuple[str, str, str]]:
    return Character.objects.filter(campaign=campaign_id).exclude(scene="").values_list("pk", "name", "scene")


def seat(encounter: Encounter, fight: SomeFight, known: Known) -> None:
    """Records which characters are in this running fight. Refuses one who is still in another."""
    inside = set(known) if fight.stage == "fighting" else set()
    seats = _seats(encounter.campaign_id)
    for character_id, name, scene in seats:
        if character_id in inside and scene != encounter.pk:
            other = Encounter.objects.get(pk=scene).name
            raise Refusal(
                phrase("{name} is still fighting in “{other}”. End that fight first.", name=name, other=other),
                "in_a_fight",
            )
    if inside != {character_id for character_id, _name, scene in seats if scene == encounter.pk}:
        characters = Character.objects.filter(campaign=encounter.campaign_id)
        for character in characters.filter(pk__in=inside).exclude(status=Character.Status.ACTIVE):
            check_in_the_party(character)
        characters.filter(scene=encounter.pk).update(scene="")
        characters.filter(pk__in=inside).update(scene=encounter.pk)
