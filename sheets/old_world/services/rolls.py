"""One character's tests, and Fortune's reroll."""

from collections.abc import Collection, Iterator
from dataclasses import replace

from campaigns.access import require_gm
from campaigns.dice import check_all_used, dice_for
from campaigns.models import LogEntry, Member
from campaigns.old_world.rules import OldWorldRules
from common.errors import Refusal
from common.phrases import Name, phrase
from sheets.models import ORDEAL, ROLL, Character, SkillTest
from sheets.old_world.equipped import EquippedCharacter
from sheets.old_world.narration import name_of_test
from sheets.old_world.news import Contest, Fated, Item, Tested, tell
from sheets.old_world.rules import ordeals
from sheets.old_world.rules.ordeals import Ordeal
from sheets.old_world.rules.profile import Profile
from sheets.old_world.rules.rolls import Roll, Sum, Term, beats, difficulty
from sheets.old_world.rules.targets import check_is_test, names_of, target_of
from sheets.old_world.rules.wounds import SURGEON, Body, spend_fortune
from sheets.old_world.services.editing import changing_hero, check_alive

OVER = phrase("That test is over already.")
OPPOSED = Name("rule", "opposed test")


def contest(who: str, roll: Roll | None, against: str, other: Roll | None) -> Contest:
    """One who could not try has failed."""
    failure = Roll(Sum(0), 100)
    mine, his = roll or failure, other or failure
    return Contest("contest", who, against, "who" if beats(mine, his) else "against" if beats(his, mine) else "neither")


def rivals_of(test: SkillTest) -> list[tuple[str, Roll | None]]:
    """Those on the other side of an opposed test, each with his roll if he has made it."""
    if test.call is None:
        return []
    if test.call.foe:
        return [(test.call.foe, test.call.foe_roll)]
    others = test.call.tests.filter(opposes=not test.opposes).select_related("character")
    return [(each.character.name, each.roll) for each in others]


def _contests(test: SkillTest, who: str) -> Iterator[Contest]:
    for rival, roll in rivals_of(test):
        if roll:
            yield contest(rival, roll, who, test.roll) if test.opposes else contest(who, test.roll, rival, roll)


def _foes_roll(test: SkillTest, member: Member) -> Iterator[Tested]:
    """The table sees it with the last of their own rolls, so nobody knows beforehand what there is to beat."""
    call, withheld = test.call, test.rerolled or member.campaign.rules_as(OldWorldRules).hide_foe_numbers
    if call and call.foe and not withheld and not call.tests.filter(stored__isnull=True).exists():
        yield Tested("tested", call.foe, (OPPOSED,), call.foe_roll)


def _roll(member: Member, standing: EquippedCharacter, test: str, target: Sum, typed: str) -> Roll:
    check_alive(standing)
    dice = dice_for(member, typed)
    roll = target.roll(dice, name_of_test(names_of(standing.book, test)))
    check_all_used(dice)
    return roll


def _settle(member: Member, standing: EquippedCharacter, test: SkillTest, roll: Roll, *more: Item) -> LogEntry:
    character = standing.character
    character.tests.filter(fresh=True).update(fresh=False)
    # What no call needs any longer is in the log.
    character.tests.filter(call=None, stored__isnull=False).exclude(pk=test.pk).delete()
    test.stored, test.fresh = ROLL.dump(roll), True
    test.save()
    tested = Tested("tested", character.name, names_of(standing.book, test.test), roll, test.rerolled, test.ordeal)
    against: list[Item] = [*_foes_roll(test, member), *_contests(test, character.name)]
    return tell(member, tested, *more, *against, scene=character.scene)


def _undergo(
    member: Member, standing: EquippedCharacter, test: SkillTest, ticked: Collection[str], typed: str, *terms: Term
) -> LogEntry:
    target = target_of(standing.profile, test.test, ticked).plus(difficulty(test.modifier), *terms)
    roll, ordeal, more = _roll(member, standing, test.test, target, typed), test.ordeal, []
    if ordeal:
        standing.character.hero = hero = ordeals.undergone(standing.profile, ordeal, roll)
        more.append(Fated.of(standing.character.name, standing.hero.body, hero.body))
    return _settle(member, standing, test, roll, *more)


def roll(
    member: Member,
    character: Character,
    test: str,
    modifier: int = 0,
    *,
    ticked: Collection[str] = (),
    typed: str = "",
    secret: bool = False,
) -> LogEntry:
    """In mid-fight it shows in the encounter's log as well. A secret roll leaves no trace on the sheet."""
    with changing_hero(require_gm(member) if secret else member, character) as standing:
        check_is_test(standing.book, test)
        if not secret:
            return _undergo(
                member, standing, SkillTest(character=character, test=test, modifier=modifier), ticked, typed
            )
        target = target_of(standing.profile, test, ticked).plus(difficulty(modifier))
        rolled = _roll(member, standing, test, target, typed)
        tested = Tested("tested", character.name, names_of(standing.book, test), rolled)
        return tell(member, tested, secret=True, scene=character.scene)


def answer(
    member: Member, character: Character, test_id: str, *, ticked: Collection[str] = (), typed: str = ""
) -> LogEntry:
    """Rolls a test that is awaited of him."""
    with changing_hero(member, character) as standing:
        test = character.tests.filter(pk=test_id, stored__isnull=True).select_related("call").first()
        if test is None:
            raise Refusal(OVER, "tests")
        return _undergo(member, standing, test, ticked, typed)


def face(
    member: Member, character: Character, ordeal: Ordeal, *, ticked: Collection[str] = (), typed: str = ""
) -> LogEntry:
    """Tests his sanity, or whether he keeps a limb, for which he may tick a surgeon."""
    with changing_hero(member, character) as standing:
        ordeals.check_due(standing.profile, ordeal)
        test = SkillTest(character=character, test=ordeal.test, ordeal_stored=ORDEAL.dump(ordeal))
        surgeon = [SURGEON] if ordeal.at_risk and ordeals.SURGEON_TICK.id in ticked else []
        return _undergo(member, standing, test, ticked, typed, *surgeon)


def is_rerollable(test: SkillTest, body: Body) -> bool:
    """One who cannot act rerolls only what he undergoes: Toughness and Will Power."""
    failed = bool(test.fresh and not test.rerolled and test.roll and not test.roll.passed)
    return failed and (body.is_able or test.test in ("t", "wp"))


def waits_for(test: SkillTest) -> list[str]:
    """In an opposed test both roll before any reroll."""
    return [rival for rival, roll in rivals_of(test) if roll is None]


def reroll(member: Member, character: Character, test_id: str, *, typed: str = "") -> LogEntry:
    """Once, at the same target, and the second result stands alone."""
    with changing_hero(member, character) as standing:
        test = character.tests.filter(pk=test_id).select_related("call").first()
        if test is None or test.roll is None or not is_rerollable(test, standing.hero.body):
            raise Refusal(phrase("Fortune rerolls only the latest test, if it failed, and only once."), "fate")
        if waits_for(test):
            raise Refusal(phrase("In an opposed test both sides roll before any reroll."), "fate")
        hero = replace(standing.hero, body=spend_fortune(standing.hero.body))
        rolled, ordeal = _roll(member, standing, test.test, test.roll.target, typed), test.ordeal
        if ordeal and rolled.passed:
            hero = ordeals.reprieved(Profile(hero, standing.book), ordeal)
        character.hero, test.rerolled = hero, True
        return _settle(member, standing, test, rolled, Fated.of(character.name, standing.hero.body, hero.body))


def let_stand(member: Member, character: Character, test_id: str) -> None:
    with changing_hero(member, character):
        character.tests.filter(pk=test_id).update(fresh=False)
