"""The GM calls for a test from some or all, openly or in secret, and perhaps against somebody."""

from collections.abc import Collection
from dataclasses import dataclass

from campaigns.access import require_gm
from campaigns.dice import SecureDice
from campaigns.models import LogEntry, Member
from campaigns.services.writing import writing
from common.dice import Dice
from common.errors import Refusal
from common.phrases import phrase
from sheets.models import ROLL, Call, SkillTest
from sheets.old_world.equipped import EquippedCharacter, equipped_characters, still_being_made
from sheets.old_world.narration import name_of_test
from sheets.old_world.news import Called, CalledOff, Item, Tested, tell
from sheets.old_world.rules.rolls import Sum, difficulty
from sheets.old_world.rules.targets import can_try, check_is_test, names_of, target_of, ticks_of
from sheets.old_world.services import rolls
from sheets.old_world.services.editing import check_alive
from sheets.services import picked

MAX_OPEN = 20


@dataclass(frozen=True)
class Rival:
    """A character who opposes the test, with a test of his own."""

    character_id: str
    test: str


@dataclass(frozen=True)
class Foe:
    """Somebody with no sheet who opposes the test."""

    name: str
    target: int


def _standings(gm: Member, ids: Collection[str]) -> list[EquippedCharacter]:
    characters = picked(gm, ids)
    standings = equipped_characters(gm.campaign, characters)
    for character in characters:
        if character.pk not in standings:
            raise still_being_made(character)
        check_alive(standings[character.pk])
    return list(standings.values())


def _rival_of(gm: Member, ids: Collection[str], rival: Rival) -> EquippedCharacter:
    (standing,) = _standings(gm, [rival.character_id])
    if rival.character_id in ids:
        raise Refusal(phrase("{name} cannot be on both sides of the test.", name=standing.character.name), "tests")
    check_is_test(standing.book, rival.test)
    # Refuses if he cannot try.
    target_of(standing.profile, rival.test)
    return standing


def _rolled_for(standing: EquippedCharacter, test: str, modifier: int, dice: Dice) -> Tested:
    profile, who, names = standing.profile, standing.character.name, names_of(standing.book, test)
    if not can_try(profile, test):
        return Tested("tested", who, names, None)
    roll = target_of(profile, test).plus(difficulty(modifier)).roll(dice, name_of_test(names))
    return Tested("tested", who, names, roll, unticked=tuple(ticks_of(profile, test)))


def _foes_test(foe: Foe, dice: Dice) -> Tested:
    return Tested("tested", foe.name, (rolls.OPPOSED,), Sum(foe.target).roll(dice, rolls.OPPOSED))


def call(
    gm: Member,
    ids: Collection[str],
    test: str,
    modifier: int = 0,
    *,
    reason: str = "",
    against: Rival | Foe | None = None,
    secret: bool = False,
    dice: Dice | None = None,
) -> LogEntry:
    dice = dice or SecureDice()
    with writing(require_gm(gm)):
        standings = _standings(gm, ids)
        check_is_test(standings[0].book, test)
        rival = (_rival_of(gm, ids, against), against.test) if isinstance(against, Rival) else None
        foe = _foes_test(against, dice) if isinstance(against, Foe) else None
        who = tuple(each.character.name for each in standings)
        opponent = rival[0].character.name if rival else foe.who if foe else ""
        called = Called("called", who, names_of(standings[0].book, test), modifier, reason, opponent)
        if not secret:
            return _openly(gm, called, standings, test, rival, foe)
        other = _rolled_for(*rival, 0, dice) if rival else foe
        tests = [_rolled_for(each, test, modifier, dice) for each in standings]
        contests = [rolls.contest(each.who, each.roll, other.who, other.roll) for each in tests if other]
        return tell(gm, called, *([other] if other else []), *tests, *contests, secret=True)


def _openly(
    gm: Member,
    called: Called,
    standings: list[EquippedCharacter],
    test: str,
    rival: tuple[EquippedCharacter, str] | None,
    foe: Tested | None,
) -> LogEntry:
    if len(open_calls(gm.campaign_id)) >= MAX_OPEN:
        raise Refusal(phrase("At most {limit} calls can be open. Roll or cancel one first.", limit=MAX_OPEN), "limits")
    able = [each for each in standings if can_try(each.profile, test)]
    if not able:
        raise Refusal(phrase("That is an advanced skill, and none of them has it."), "tests")
    # A call is kept only while somebody may still roll or reroll for it.
    live = SkillTest.objects.filter(call__campaign=gm.campaign_id).exclude(fresh=False, stored__isnull=False)
    gm.campaign.calls.exclude(pk__in=live.values("call")).delete()
    foe_stored = ROLL.dump(foe.roll) if foe and foe.roll else None
    row = gm.campaign.calls.create(reason=called.reason, foe=foe.who if foe else "", foe_stored=foe_stored)
    tests = [SkillTest(call=row, character=each.character, test=test, modifier=called.modifier) for each in able]
    tests += [SkillTest(call=row, character=rival[0].character, test=rival[1], opposes=True)] if rival else []
    SkillTest.objects.bulk_create(tests)
    unable: list[Item] = [
        Tested("tested", each.character.name, called.names, None) for each in standings if each not in able
    ]
    entry = tell(gm, called, *unable)
    if foe:
        tell(gm, foe, secret=True)
    return entry


def open_calls(campaign_id: str) -> dict[Call, list[SkillTest]]:
    """Each with the tests that it still waits for."""
    awaited = SkillTest.objects.filter(call__campaign=campaign_id, stored__isnull=True)
    calls: dict[Call, list[SkillTest]] = {}
    for test in awaited.select_related("call", "character").defer("character__biography", "character__notes"):
        if test.call:
            calls.setdefault(test.call, []).append(test)
    return calls


def _awaited(gm: Member, call_id: str) -> list[SkillTest]:
    for row, tests in open_calls(gm.campaign_id).items():
        if row.pk == call_id:
            return tests
    raise Refusal(rolls.OVER, "tests")


def roll_the_rest(gm: Member, call_id: str) -> None:
    """One who has died or lost the skill since is let off. One at death's door is still awaited."""
    with writing(require_gm(gm)):
        tests = _awaited(gm, call_id)
        standings = equipped_characters(gm.campaign, [test.character for test in tests])
        # With nobody else left, the GM is told why nothing can be rolled.
        for test in [each for each in tests if not standings[each.character_id].hero.body.doomed] or tests:
            standing = standings[test.character_id]
            if standing.hero.body.dead or not can_try(standing.profile, test.test):
                test.delete()
            else:
                rolls.answer(gm, test.character, test.pk)


def cancel(gm: Member, call_id: str) -> None:
    """What has been rolled stands."""
    with writing(require_gm(gm)):
        tests = _awaited(gm, call_id)
        SkillTest.objects.filter(pk__in=[test.pk for test in tests]).delete()
        tell(gm, CalledOff("called_off", tuple(test.character.name for test in tests)))
