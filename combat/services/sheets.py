"""The characters that an encounter holds, and the lasting conditions that pass between a fight and a sheet."""

from collections.abc import Iterable, Iterator
from typing import Any, Protocol, TypeVar

from combat.models import Encounter
from combat.rules.protocols import SomeFight
from common.errors import Refusal
from common.phrases import phrase
from sheets.models import Character
from sheets.services import check_in_the_party

# By character id. These are the JSON of `Step.sheets` and `Step.written`.
Known = dict[str, dict[str, Any]]
Written = dict[str, dict[str, Any]]


def characters_in(encounter: Encounter, ids: set[str]) -> list[Character]:
    return list(Character.objects.filter(campaign=encounter.campaign_id, pk__in=ids).briefly())


def seat(encounter: Encounter, fight: SomeFight, known: Known) -> None:
    """Records which characters are in this running fight. Refuses one who is still in another."""
    inside = set(known) if fight.stage == "fighting" else set()
    characters = Character.objects.filter(campaign=encounter.campaign_id)
    seats = characters.exclude(encounter_id="").values_list("pk", "name", "encounter_id")
    for character_id, name, encounter_id in seats:
        if character_id in inside and encounter_id != encounter.pk:
            other = Encounter.objects.get(pk=encounter_id).name
            raise Refusal(
                phrase("{name} is still fighting in “{other}”. End that fight first.", name=name, other=other),
                "in_a_fight",
            )
    if inside != {character_id for character_id, _name, encounter_id in seats if encounter_id == encounter.pk}:
        for character in characters.filter(pk__in=inside).exclude(status=Character.Status.ACTIVE):
            check_in_the_party(character)
        characters.filter(encounter_id=encounter.pk).update(encounter_id="")
        characters.filter(pk__in=inside).update(encounter_id=encounter.pk)


class Condition(Protocol):
    @property
    def name(self) -> str: ...
    @property
    def is_lasting(self) -> bool: ...


C = TypeVar("C", bound=Condition)


def lasting(conditions: Iterable[C]) -> tuple[C, ...]:
    return tuple(each for each in conditions if each.is_lasting)


def conditions_not_in(these: Iterable[C], those: tuple[C, ...]) -> tuple[C, ...]:
    return tuple(each for each in these if each not in those)


def conditions_undone(now: tuple[C, ...], began: tuple[C, ...], ended: tuple[C, ...], *, limit: int) -> tuple[C, ...]:
    by_name: dict[str, C] = {each.name: each for each in ended + conditions_not_in(now, began)}
    return tuple(by_name.values())[:limit]


def condition_commands(
    fighter_id: str, his: tuple[C, ...], old: tuple[C, ...], new: tuple[C, ...], *, limit: int
) -> Iterator[dict[str, Any]]:
    """Yields the commands, as JSON, that bring a sheet's change from `old` to `new` into the fight."""
    lifted = [each for each in conditions_not_in(old, new) if each in his]
    for each in lifted:
        yield {"do": "lift_condition", "fighter": fighter_id, "name": each.name}
    for each in conditions_not_in(new, old)[: limit - len(his) + len(lifted)]:
        yield {"do": "add_condition", "fighter": fighter_id, "condition": vars(each)}
