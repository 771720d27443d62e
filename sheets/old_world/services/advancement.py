"""XP: what the GM awards and what it buys, a change of career included."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import replace

from django.db.models import Sum

from campaigns.access import require_gm
from campaigns.models import Campaign, Member
from campaigns.old_world.rules import OldWorldRules
from campaigns.services.writing import writing
from common.errors import Refusal
from common.phrases import phrase
from economy.services.money import pay_fee, refund_fee
from sheets.models import Character, XpEntry
from sheets.old_world.equipped import EquippedCharacter, changing_sheet, check_alive
from sheets.old_world.news import Awarded, Moved, log_events
from sheets.old_world.rules import advancement, career_change
from sheets.old_world.rules.advancement import RULE
from sheets.old_world.rules.adventurer import GainKind, Plan
from sheets.old_world.rules.career_change import CAREER_RULE, Checklist
from sheets.old_world.rules.entries import Kind
from sheets.services import picked

CHANGED = phrase("The sheet has changed since you saw it, so nothing was done. Look again.")


def enter_row(
    member: Member, character: Character, kind: XpEntry.Kind, amount: int, what: str, key: str, level: int = 0
) -> None:
    character.xp_ledger.create(kind=kind, amount=amount, what=what, key=key, level=level, author=member.user)


def unspent(ids: Collection[str]) -> dict[str, int]:
    sums = XpEntry.objects.filter(character__in=ids).values_list("character").annotate(Sum("amount"))
    return dict.fromkeys(ids, 0) | dict(sums)


def award(gm: Member, ids: Collection[str], amount: int, reason: str) -> None:
    """To each of them. A negative award corrects a slip."""
    with writing(require_gm(gm)):
        characters, xp = picked(gm, ids), unspent(ids)
        for character in characters:
            if xp[character.pk] + amount < 0:
                text = phrase("Only unspent XP can be taken away. {name}: {xp}.", name=character, xp=xp[character.pk])
                raise Refusal(text, RULE)
        XpEntry.objects.bulk_create(
            XpEntry(character=each, kind=XpEntry.Kind.AWARD, amount=amount, reason=reason, author=gm.user)
            for each in characters
        )
        log_events(gm, Awarded("awarded", tuple(each.name for each in characters), amount, reason))


def _check_level(equipped: EquippedCharacter, kind: GainKind, key: str, level: int) -> None:
    if equipped.sheet.level(kind, key) != level:
        raise Refusal(CHANGED, RULE)


def _was_gift(character: Character, kind: GainKind, key: str, level: int) -> bool:
    """Only the ledger knows in which order a skill's steps came."""
    steps = character.xp_ledger.filter(kind__in=[XpEntry.Kind.GIFT, XpEntry.Kind.PURCHASE], what=kind, key=key)
    row = steps.filter(level=level).order_by("id").last()
    return row is not None and row.kind == XpEntry.Kind.GIFT


def buy(member: Member, character: Character, kind: GainKind, key: str, level: int) -> None:
    """`level` is the one that he is buying, so a repeat cannot buy the next."""
    with changing_sheet(member, character) as equipped:
        check_alive(equipped)
        _check_level(equipped, kind, key, level - 1)
        character.sheet, paid = advancement.buy(equipped.sheet, equipped.book, kind, key, character.xp)
        enter_row(member, character, XpEntry.Kind.PURCHASE, -paid, kind, key, level)


def take_back(member: Member, character: Character, kind: GainKind, key: str, level: int) -> None:
    with changing_sheet(member, character) as equipped:
        if character.encounter_id and not member.is_gm:
            raise Refusal(phrase("In a fight, only the GM can take back a purchase."), RULE)
        gift = _was_gift(character, kind, key, level)
        character.sheet, paid = advancement.take_back(equipped.sheet, equipped.book, kind, key, level, gift=gift)
        enter_row(member, character, XpEntry.Kind.REFUND, paid, kind, key, level)


def grant(gm: Member, character: Character, kind: Kind, key: str) -> None:
    with changing_sheet(require_gm(gm), character) as equipped:
        if key not in equipped.book.everything(kind):
            raise Refusal(phrase("That is not on offer. Pick another."), RULE)
        character.sheet = sheet = advancement.grant(equipped.sheet, equipped.book, kind, key)
        enter_row(gm, character, XpEntry.Kind.GIFT, 0, kind, key, sheet.level(kind, key))


def strike_out(gm: Member, character: Character, kind: GainKind, key: str, level: int) -> None:
    with changing_sheet(require_gm(gm), character) as equipped:
        _check_level(equipped, kind, key, level)
        gift = _was_gift(character, kind, key, level)
        character.sheet, paid = advancement.strike_out(equipped.sheet, equipped.book, kind, key, gift=gift)
        enter_row(gm, character, XpEntry.Kind.STRUCK, paid, kind, key, level)


def checklist_of(campaign: Campaign, equipped: EquippedCharacter, xp: int) -> Checklist:
    goods, with_advances = equipped.kit.measures.goods, campaign.rules_as(OldWorldRules).career_needs_advances
    return career_change.checklist(equipped.sheet, equipped.book, goods, equipped.belongings, xp, with_advances)


def plan(member: Member, character: Character, career: str, *, jump: bool = False) -> None:
    with changing_sheet(member, character) as equipped:
        character.sheet = career_change.planned(equipped.sheet, equipped.book, career, jump=jump)


@contextmanager
def _planned(member: Member, character: Character, career: str) -> Iterator[tuple[EquippedCharacter, Plan]]:
    """`career` is the one that the sender saw planned."""
    with changing_sheet(member, character) as equipped:
        if equipped.sheet.plan is None or equipped.sheet.plan.career != career:
            raise Refusal(CHANGED, CAREER_RULE)
        yield equipped, equipped.sheet.plan


def drop(member: Member, character: Character, career: str) -> None:
    with _planned(member, character, career) as (equipped, _plan):
        character.sheet = replace(equipped.sheet, plan=None)


def ask(member: Member, character: Character, career: str) -> None:
    """He may ask before he is ready, so that the GM can name a condition or waive a trapping."""
    with _planned(member, character, career) as (equipped, plan):
        check_alive(equipped)
        if not plan.asked:
            character.sheet = replace(equipped.sheet, plan=replace(plan, asked=True))
            log_events(member, Moved("asked", character.name, equipped.book.careers[career].label))


def set_condition(gm: Member, character: Character, career: str, condition: str) -> None:
    with _planned(require_gm(gm), character, career) as (equipped, plan):
        character.sheet = replace(equipped.sheet, plan=replace(plan, condition=condition))
        if condition and condition != plan.condition:
            log_events(gm, Moved("condition", character.name, equipped.book.careers[career].label, condition))


def waive(gm: Member, character: Character, career: str, line: int, *, waived: bool = True) -> None:
    with _planned(require_gm(gm), character, career) as (equipped, plan):
        trapping = equipped.book.careers[career].trappings[line : line + 1]
        if not trapping:
            raise Refusal(CHANGED, CAREER_RULE)
        others = tuple(each for each in plan.waived if each not in trapping)
        character.sheet = replace(equipped.sheet, plan=replace(plan, waived=others + (trapping if waived else ())))


def decline(gm: Member, character: Character, career: str) -> None:
    with _planned(require_gm(gm), character, career) as (equipped, plan):
        if plan.asked:
            character.sheet = replace(equipped.sheet, plan=replace(plan, asked=False))
            log_events(gm, Moved("declined", character.name, equipped.book.careers[career].label))


def approve(gm: Member, character: Character, career: str, price: int) -> None:
    """Says that the condition is met. Only now is the XP taken, at the `price` that the GM saw."""
    with _planned(require_gm(gm), character, career) as (equipped, plan):
        check_alive(equipped)
        steps, label = checklist_of(gm.campaign, equipped, character.xp), equipped.book.careers[career].label
        if steps.price != price:
            raise Refusal(CHANGED, CAREER_RULE)
        if not plan.asked:
            raise Refusal(phrase("This career is only planned: nobody has asked for it yet."), CAREER_RULE)
        career_change.check_ready(equipped.sheet, steps)
        fee_row = pay_fee(gm, character.inventory_id, steps.fee, label) if steps.fee else ""
        character.sheet = career_change.entered(equipped.sheet, steps, fee_row)
        enter_row(gm, character, XpEntry.Kind.PURCHASE, -steps.price, "career", career)
        log_events(gm, Moved("entered", character.name, label))


def go_back(member: Member, character: Character, career: str) -> None:
    """Leaves `career` for the one before it, and returns its XP and its fee."""
    with changing_sheet(member, character) as equipped:
        stint = equipped.sheet.careers[-1]
        if stint.career != career:
            raise Refusal(CHANGED, CAREER_RULE)
        character.sheet = career_change.gone_back(equipped.sheet)
        if stint.fee:
            refund_fee(member, stint.fee)
        enter_row(member, character, XpEntry.Kind.REFUND, stint.paid, "career", career)
        log_events(member, Moved("went_back", character.name, equipped.book.careers[career].label))
