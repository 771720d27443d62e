"""A change of career: the player plans and asks, and the GM answers."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from campaigns.access import require_gm
from campaigns.models import Campaign, Member
from campaigns.old_world.rules import OldWorldRules
from common.errors import Refusal
from common.phrases import phrase
from economy.services.characters import pay_fee, refund_fee
from sheets.models import Character, XpEntry
from sheets.old_world.equipped import EquippedCharacter
from sheets.old_world.news import Moved, tell
from sheets.old_world.rules import career_change
from sheets.old_world.rules.adventurer import Plan
from sheets.old_world.rules.career_change import RULE, Checklist
from sheets.old_world.services.advancement import CHANGED, enter_row
from sheets.old_world.services.editing import changing_hero, check_alive


def checklist_of(campaign: Campaign, standing: EquippedCharacter, xp: int) -> Checklist:
    goods, with_advances = standing.kit.measures.goods, campaign.rules_as(OldWorldRules).career_needs_advances
    return career_change.checklist(standing.hero, standing.book, goods, standing.belongings, xp, with_advances)


def plan(member: Member, character: Character, career: str, *, jump: bool = False) -> None:
    with changing_hero(member, character) as standing:
        character.hero = career_change.planned(standing.hero, standing.book, career, jump=jump)


@contextmanager
def _planned(member: Member, character: Character, career: str) -> Iterator[tuple[EquippedCharacter, Plan]]:
    """`career` is the one that the sender saw planned."""
    with changing_hero(member, character) as standing:
        if standing.hero.plan is None or standing.hero.plan.career != career:
            raise Refusal(CHANGED, RULE)
        yield standing, standing.hero.plan


def drop(member: Member, character: Character, career: str) -> None:
    with _planned(member, character, career) as (standing, _plan):
        character.hero = replace(standing.hero, plan=None)


def ask(member: Member, character: Character, career: str) -> None:
    """He may ask before he is ready, so that the GM can name a condition or waive a trapping."""
    with _planned(member, character, career) as (standing, plan):
        check_alive(standing)
        if not plan.asked:
            character.hero = replace(standing.hero, plan=replace(plan, asked=True))
            tell(member, Moved("asked", character.name, standing.book.careers[career].label))


def set_condition(gm: Member, character: Character, career: str, condition: str) -> None:
    with _planned(require_gm(gm), character, career) as (standing, plan):
        character.hero = replace(standing.hero, plan=replace(plan, condition=condition))
        if condition and condition != plan.condition:
            tell(gm, Moved("condition", character.name, standing.book.careers[career].label, condition))


def waive(gm: Member, character: Character, career: str, line: int, *, waived: bool = True) -> None:
    with _planned(require_gm(gm), character, career) as (standing, plan):
        trapping = standing.book.careers[career].trappings[line : line + 1]
        if not trapping:
            raise Refusal(CHANGED, RULE)
        others = tuple(each for each in plan.waived if each not in trapping)
        character.hero = replace(standing.hero, plan=replace(plan, waived=others + (trapping if waived else ())))


def decline(gm: Member, character: Character, career: str) -> None:
    with _planned(require_gm(gm), character, career) as (standing, plan):
        if plan.asked:
            character.hero = replace(standing.hero, plan=replace(plan, asked=False))
            tell(gm, Moved("declined", character.name, standing.book.careers[career].label))


def approve(gm: Member, character: Character, career: str, price: int) -> None:
    """Says that the condition is met. Only now is the XP taken, at the `price` that the GM saw."""
    with _planned(require_gm(gm), character, career) as (standing, plan):
        check_alive(standing)
        steps, label = checklist_of(gm.campaign, standing, character.xp), standing.book.careers[career].label
        if steps.price != price:
            raise Refusal(CHANGED, RULE)
        if not plan.asked:
            raise Refusal(phrase("This career is only planned: nobody has asked for it yet."), RULE)
        career_change.check_ready(standing.hero, steps)
        fee_row = pay_fee(gm, character.inventory_id, steps.fee, label) if steps.fee else ""
        character.hero = career_change.entered(standing.hero, steps, fee_row)
        enter_row(gm, character, XpEntry.Kind.PURCHASE, -steps.price, "career", career)
        tell(gm, Moved("entered", character.name, label))


def go_back(member: Member, character: Character, career: str) -> None:
    """Leaves `career` for the one before it, and returns its XP and its fee."""
    with changing_hero(member, character) as standing:
        stint = standing.hero.careers[-1]
        if stint.career != career:
            raise Refusal(CHANGED, RULE)
        character.hero = career_change.gone_back(standing.hero)
        if stint.fee:
            refund_fee(member, stint.fee)
        enter_row(member, character, XpEntry.Kind.REFUND, stint.paid, "career", career)
        tell(member, Moved("went_back", character.name, standing.book.careers[career].label))
