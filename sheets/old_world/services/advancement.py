"""XP: what the GM awards, and what it buys."""

from collections.abc import Collection

from django.db.models import Sum

from campaigns.access import require_gm
from campaigns.models import Member
from campaigns.services.writing import writing
from common.errors import Refusal
from common.phrases import phrase
from sheets.models import Character, XpEntry
from sheets.old_world.equipped import EquippedCharacter
from sheets.old_world.news import Awarded, tell
from sheets.old_world.rules import advancement
from sheets.old_world.rules.advancement import RULE
from sheets.old_world.rules.adventurer import GainKind
from sheets.old_world.rules.entries import Kind
from sheets.old_world.services.editing import changing_hero, check_alive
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
        tell(gm, Awarded("awarded", tuple(each.name for each in characters), amount, reason))


def _check_level(standing: EquippedCharacter, kind: GainKind, key: str, level: int) -> None:
    if standing.hero.level(kind, key) != level:
        raise Refusal(CHANGED, RULE)


def _was_gift(character: Character, kind: GainKind, key: str, level: int) -> bool:
    """Only the ledger knows in which order a skill's steps came."""
    steps = character.xp_ledger.filter(kind__in=[XpEntry.Kind.GIFT, XpEntry.Kind.PURCHASE], what=kind, key=key)
    row = steps.filter(level=level).order_by("id").last()
    return row is not None and row.kind == XpEntry.Kind.GIFT


def buy(member: Member, character: Character, kind: GainKind, key: str, level: int) -> None:
    """`level` is the one that he is buying, so a repeat cannot buy the next."""
    with changing_hero(member, character) as standing:
        check_alive(standing)
        _check_level(standing, kind, key, level - 1)
        character.hero, paid = advancement.buy(standing.hero, standing.book, kind, key, character.xp)
        enter_row(member, character, XpEntry.Kind.PURCHASE, -paid, kind, key, level)


def take_back(member: Member, character: Character, kind: GainKind, key: str, level: int) -> None:
    with changing_hero(member, character) as standing:
        if character.scene and not member.is_gm:
            raise Refusal(phrase("In a fight, only the GM can take back a purchase."), RULE)
        gift = _was_gift(character, kind, key, level)
        character.hero, paid = advancement.take_back(standing.hero, standing.book, kind, key, level, gift=gift)
        enter_row(member, character, XpEntry.Kind.REFUND, paid, kind, key, level)


def grant(gm: Member, character: Character, kind: Kind, key: str) -> None:
    with changing_hero(require_gm(gm), character) as standing:
        if key not in standing.book.everything(kind):
            raise Refusal(phrase("That is not on offer. Pick another."), RULE)
        character.hero = hero = advancement.grant(standing.hero, standing.book, kind, key)
        enter_row(gm, character, XpEntry.Kind.GIFT, 0, kind, key, hero.level(kind, key))


def strike_out(gm: Member, character: Character, kind: GainKind, key: str, level: int) -> None:
    with changing_hero(require_gm(gm), character) as standing:
        _check_level(standing, kind, key, level)
        gift = _was_gift(character, kind, key, level)
        character.hero, paid = advancement.strike_out(standing.hero, standing.book, kind, key, gift=gift)
        enter_row(gm, character, XpEntry.Kind.STRUCK, paid, kind, key, level)
