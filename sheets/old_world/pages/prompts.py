"""What a sheet's player must decide now: Fate, a test that is due, a reroll."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from common.phrases import Text, joined, phrase
from sheets.models import SkillTest
from sheets.old_world.equipped import EquippedCharacter
from sheets.old_world.narration import at_difficulty, name_of_test
from sheets.old_world.rules.effects import PARTS
from sheets.old_world.rules.ordeals import SURGEON_TICK, ordeals_due
from sheets.old_world.rules.rolls import Sum, difficulty
from sheets.old_world.rules.targets import Tick, can_try, names_of, target_of, ticks_of
from sheets.old_world.services.rolls import is_rerollable, waits_for


@dataclass(frozen=True)
class Due:
    view: str
    id: str
    why: Text
    test: str
    label: Text
    target: Sum
    ticks: list[Tick]


def _awaited(standing: EquippedCharacter, tests: list[SkillTest]) -> Iterator[Due]:
    profile = standing.profile
    for each in (test for test in tests if test.stored is None and can_try(profile, test.test)):
        why: Text = phrase("Every die showed 1. A failure costs an Insanity Point.")
        if each.call:
            why = joined([phrase("The GM calls for a test."), each.call.reason], " ")
        label = at_difficulty(names_of(standing.book, each.test), each.modifier)
        target = target_of(profile, each.test).plus(difficulty(each.modifier))
        yield Due("answer_call", each.pk, why, each.test, label, target, ticks_of(profile, each.test))


def _ordeals(standing: EquippedCharacter) -> Iterator[Due]:
    for ordeal in ordeals_due(standing.hero):
        why, ticks = (
            phrase("Sanity is at stake. A failure brings a disorder."),
            ticks_of(standing.profile, ordeal.test),
        )
        if ordeal.at_risk:
            why = phrase("At stake: {part}.", part=PARTS[ordeal.at_risk.part or "hand"])
            ticks = [*ticks, SURGEON_TICK]
        label, target = name_of_test(names_of(standing.book, ordeal.test)), target_of(standing.profile, ordeal.test)
        yield Due("face_ordeal", ordeal.id, why, ordeal.test, label, target, ticks)


def context(standing: EquippedCharacter) -> dict[str, Any]:
    character, body = standing.character, standing.hero.body
    if body.dead or body.doomed:
        return {"doomed": body.doomed and not character.scene}
    tests = list(character.tests.exclude(fresh=False, stored__isnull=False).select_related("call"))
    failed = next((each for each in tests if is_rerollable(each, body)), None) if body.fortune else None
    return {
        "due": [*_awaited(standing, tests), *([] if character.scene else _ordeals(standing))],
        "failed": failed,
        "failed_label": failed and name_of_test(names_of(standing.book, failed.test)),
        "waits_for": failed and joined(waits_for(failed)),
    }
