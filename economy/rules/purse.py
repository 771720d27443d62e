"""Paying with the coins of a kit, wherever in it they are."""

from dataclasses import dataclass

from common.errors import Refusal
from common.phrases import joined, phrase
from economy.rules.kit import LOOSE, Kit, Thing, coins_in
from economy.rules.money import WORTH, Coin, Coins, coins_for
from economy.rules.packing import received

RULE = "money"


def _stacks(kit: Kit, *, anywhere: bool) -> list[Thing]:
    """Lists the stacks of coins in the order of spending: loose, carried, on mounts, and then left somewhere."""
    things = [*kit.at(LOOSE), *kit.at_hand, *(kit.things if anywhere else ())]
    return list({thing.id: thing for thing in things if thing.coin}.values())


def ready_money(kit: Kit) -> Coins:
    return coins_in(kit.at_hand)


def without_coins(kit: Kit, coins: Coins, *, anywhere: bool = False) -> Kit:
    owed = dict(coins)
    for stack in _stacks(kit, anywhere=anywhere):
        if stack.coin and (count := min(stack.count, owed[stack.coin])):
            kit = kit.without(stack, count)
            owed[stack.coin] -= count
    return kit


def with_coins(kit: Kit, coins: Coins) -> Kit:
    return received(kit, ([Thing(key=coin, count=count)] for coin, count in coins if count))


def paid(kit: Kit, amount: Coins, *, anywhere: bool = False) -> tuple[Kit, Coins]:
    """Pays and takes change. Returns the kit and the coins that the payee ends up with."""
    purse, money = coins_in(_stacks(kit, anywhere=anywhere)), kit.measures.coinage
    if purse.pennies < amount.pennies:
        sums = {"has": money.amount(purse.pennies), "needs": money.amount(amount.pennies)}
        away = kit.coins.pennies - purse.pennies
        reason = phrase("{who}: not enough money. It takes {needs}, and there is {has}.", who=kit.owner, **sums)
        more = phrase("Another {amount} was left elsewhere.", amount=money.amount(away)) if away else ""
        raise Refusal(joined([reason, more], " "), RULE)
    handed, change = coins_for(purse, amount)
    return with_coins(without_coins(kit, handed, anywhere=anywhere), change), amount if change else handed


def exchanged(kit: Kit, amount: Coins, into: Coin) -> Kit:
    """Changes the named coins for as many of `into` as they make. The remainder stays as it is."""
    money, purse = kit.measures.coinage, ready_money(kit)
    if not purse.includes(amount):
        coins = {"needs": money.coins(amount), "has": money.coins(purse)}
        raise Refusal(phrase("Those coins are not at hand: {needs}. There is {has}.", **coins), RULE)
    others = amount - Coins.of(into, amount[into])
    count = others.pennies // WORTH[into]
    if not count:
        raise Refusal(phrase("{amount} makes no new coin of that kind.", amount=money.coins(amount)), RULE)
    handed, change = coins_for(others, Coins.of(into, count))
    return with_coins(without_coins(kit, handed), Coins.of(into, count) + change)


def gathered_up(kit: Kit) -> Kit:
    """Changes the money at hand into the fewest coins."""
    purse = ready_money(kit)
    fewest = Coins.fewest(purse.pennies)
    if fewest == purse:
        raise Refusal(phrase("These are the fewest coins already."), RULE)
    kept = Coins(*(min(count, fewest[coin]) for coin, count in purse))
    return with_coins(without_coins(kit, purse - kept), fewest - kept)


def share_of(amount: Coins, heads: int, *, change: bool) -> Coins:
    """Returns one share of an amount. Without `change`, each kind of coin is divided by itself."""
    dealt = Coins(*(count // heads for _coin, count in amount))
    return dealt + Coins.fewest((amount - dealt * heads).pennies // heads) if change else dealt


@dataclass(frozen=True)
class Split:
    # The pot as it is afterwards, with what was left over.
    pot: Kit
    share: Coins
    left_over: int


def split_loot(pot: Kit, amount: Coins | None, heads: int, *, found: bool = False, change: bool = True) -> Split:
    """Divides an amount, or else all the pot's coins. Loot that was just `found` goes into the pot first."""
    if not heads:
        raise Refusal(phrase("Tick who shares in it."))
    if amount is None:
        if found or not ready_money(pot):
            raise Refusal(phrase("How much was found?") if found else phrase("The pot is empty."), RULE)
        amount = ready_money(pot)
    pot = with_coins(pot, amount) if found else pot
    share = share_of(amount, heads, change=change)
    if not share:
        reason = phrase("{amount} is too little to share among so many.", amount=pot.measures.coinage.coins(amount))
        raise Refusal(reason, RULE)
    # Refuses a split of more than there is, even if the shares alone could be paid.
    paid(pot, amount)
    return Split(paid(pot, share * heads)[0], share, amount.pennies - share.pennies * heads)
