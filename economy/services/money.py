"""Coins changing hands, with the dice that may be typed for an amount, and a character's fees."""

from collections.abc import Iterable, Sequence
from typing import Literal

from campaigns.access import require_gm
from campaigns.journal.throws import THROW, THROWS
from campaigns.models import Member
from campaigns.services.log import record
from campaigns.services.rolls import SecureDice
from campaigns.services.writing import writing
from common.errors import Refusal
from common.phrases import Name, phrase
from economy.games import coinage_of
from economy.models import Entry, Inventory
from economy.rules import purse
from economy.rules.ledger import Dealing
from economy.rules.money import Coin, Coins, Roll, roll_amount
from economy.rules.purse import paid
from economy.services.transaction import inventory_transaction, undo_if_standing


def log_rolls(member: Member, rolls: Iterable[Roll], *, secret: bool = False) -> None:
    for roll in rolls:
        with writing(member):
            record(member, THROW, THROWS.dump(roll.thrown), prose=roll.text, markdown=False, secret=secret)


def coins_typed(member: Member, typed: str) -> Coins:
    """Reads an amount that may be left empty, and logs any dice that were rolled for it."""
    coins, rolls = roll_amount(typed.strip() or "0", coinage_of(member.campaign), SecureDice(), zero=True)
    log_rolls(member, rolls)
    return coins


def pay(member: Member, inventory_id: str, amount: Coins, reason: str = "") -> Entry:
    with inventory_transaction(member) as kits:
        kits[inventory_id] = purse.paid(kits.own(inventory_id), amount)[0]
        return kits.enter(Dealing(kind="pay", reason=reason))


def write_in(member: Member, inventory_id: str, amount: Coins, reason: str = "") -> Entry:
    with inventory_transaction(member) as kits:
        kits[inventory_id] = purse.with_coins(kits.own(inventory_id), amount)
        return kits.enter(Dealing(kind="income", reason=reason))


def give(member: Member, inventory_id: str, taker_id: str, amount: Coins, reason: str = "") -> Entry:
    with inventory_transaction(member) as kits:
        giver, taker = kits.own(inventory_id), kits.other(taker_id, than=inventory_id)
        kits[inventory_id], coins = purse.paid(giver, amount)
        kits[taker_id] = purse.with_coins(taker, coins)
        return kits.enter(Dealing(kind="give", reason=reason))


def exchange(member: Member, inventory_id: str, amount: Coins, into: Coin) -> Entry:
    with inventory_transaction(member) as kits:
        kits[inventory_id] = purse.exchanged(kits.own(inventory_id), amount, into)
        return kits.enter(Dealing(kind="exchange"))


def gather_up(member: Member, inventory_id: str) -> Entry:
    with inventory_transaction(member) as kits:
        kits[inventory_id] = purse.gathered_up(kits.own(inventory_id))
        return kits.enter(Dealing(kind="exchange"))


def split_loot(
    member: Member,
    among: Sequence[str],
    amount: Coins | None = None,
    *,
    found: bool = False,
    change: bool = True,
    reason: str = "",
) -> Entry:
    with inventory_transaction(member) as kits:
        pot, heads = kits.pot_id, list(dict.fromkeys(among))
        split = purse.split_loot(kits.own(pot), amount, len(heads), found=found, change=change)
        kits[pot] = split.pot
        for head in heads:
            kits[head] = purse.with_coins(kits.other(head, than=pot), split.share)
        return kits.enter(Dealing(kind="split", reason=reason))


def pay_round(
    gm: Member,
    kind: Literal["wages", "upkeep"],
    among: Sequence[str],
    each: Coins,
    *,
    from_the_pot: bool = False,
    reason: str = "",
) -> Entry:
    """Pays wages to each character, or takes upkeep from each or from the pot. If one cannot pay, nobody does."""
    with inventory_transaction(require_gm(gm)) as kits:
        pot, heads = kits.pot_id, list(dict.fromkeys(among))
        if not heads:
            raise Refusal(phrase("Tick who shares in it."))
        if from_the_pot:
            kits[pot] = purse.paid(kits[pot], each * len(heads))[0]
        for head in heads:
            kit = kits.other(head, than=pot)
            if kind == "wages":
                kits[head] = purse.with_coins(kit, Coins.fewest(each.pennies))
            elif not from_the_pot:
                kits[head] = purse.paid(kit, each)[0]
        return kits.enter(Dealing(kind=kind, reason=reason))


def rename(member: Member, inventory_id: str, name: str) -> None:
    with writing(member) as campaign:
        Inventory.objects.filter(campaign=campaign, pk=inventory_id).update(name=name)


def reassign(member: Member, inventory_id: str, *, controller_id: int | None, active: bool) -> None:
    with writing(member) as campaign:
        Inventory.objects.filter(campaign=campaign, pk=inventory_id).update(controller=controller_id, active=active)


def pay_fee(member: Member, inventory_id: str, pennies: int, reason: Name | str) -> str:
    """Pays out of all the character's money, wherever it is, and returns the key of the ledger entry."""
    with inventory_transaction(member) as kits:
        kits[inventory_id] = paid(kits.own(inventory_id), Coins.fewest(pennies), anywhere=True)[0]
        return kits.enter(Dealing(kind="fee", reason=reason)).key


def refund_fee(member: Member, entry_key: str) -> None:
    with inventory_transaction(member) as kits:
        if entry := Entry.objects.filter(campaign=member.campaign_id, key=entry_key).first():
            undo_if_standing(kits, entry)
