"""Buying a basket and selling things, as they change a kit."""

from collections.abc import Iterable, Sequence

from campaigns.rules.phrases import phrase
from campaigns.rules.refusal import Refusal
from economy.rules.kit import Kit
from economy.rules.money import Coins
from economy.rules.packing import received
from economy.rules.purse import paid
from economy.rules.shops import Lot, Stock, bid
from economy.rules.things import Thing


def bought(kit: Kit, basket: Iterable[Lot], pennies: int) -> Kit:
    """A service leaves no item."""
    things = (Thing(key=lot.ware.key, craft=lot.ware.craft, count=lot.count) for lot in basket)
    kit = paid(kit, Coins.fewest(pennies))[0]
    return received(kit, [[thing] for thing in things if not kit.goods(thing).is_service])


def for_sale(kit: Kit) -> list[Thing]:
    return [thing for thing in kit.at_hand if not thing.coin]


def takings(stock: Stock, kit: Kit, portions: Sequence[tuple[Thing, int]]) -> int:
    """What the shop pays for them all."""
    pennies = 0
    for thing, count in portions:
        offered = bid(stock, thing, kit.goods(thing), count)
        if not offered:
            reason = phrase("The shop offers nothing for “{thing}”. The GM can name a price.", thing=kit.label(thing))
            raise Refusal(reason, "shops")
        pennies += offered
    return pennies
