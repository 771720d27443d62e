"""A customer's side of a shop: his basket, what buying it would do to him, and what he could sell."""

from dataclasses import dataclass

from common.errors import Refusal
from common.phrases import Text, joined, phrase
from economy.old_world.pages.armour import unworn_of
from economy.old_world.rules import shops
from economy.old_world.rules.shops import Lot, Offer, Stock, Ware
from economy.pages.inventory import load_if_any
from economy.pages.things import TAGS
from economy.rules.changes import change_between
from economy.rules.goods import crafted
from economy.rules.kit import Kit
from economy.rules.load import Bearer, steed_of
from economy.rules.money import CROWNS
from economy.rules.purse import ready_money
from economy.rules.things import LOOSE, WORN, Thing


@dataclass(frozen=True)
class Line:
    lot: Lot
    label: Text
    cost: Text
    fewer: int


def _line(kit: Kit, lot: Lot, offer: Offer | None) -> Line:
    goods = kit.measures.goods[lot.ware.key]
    label = crafted(goods.label, lot.ware.craft)
    if offer is None:
        return Line(lot, label, "", 0)
    return Line(lot, label, CROWNS.amount(offer.cost(lot.count)), max(0, lot.count - goods.lot))


def _figures(kit: Kit, bearer: Bearer | None) -> dict[str, tuple[Text, Text, bool]]:
    """Returns the title and value of each figure that a purchase changes, and whether to warn of it."""
    figures: dict[str, tuple[Text, Text, bool]] = {}
    figures["money"] = phrase("Money"), CROWNS.amount(ready_money(kit).pennies), False
    if load := load_if_any(kit, bearer):
        figures["load"] = phrase("Load"), f"{load.weight}/{load.limit}", bool(load.lost)
        figures["movement"] = phrase("Movement"), str(load.movement), bool(load.lost)
    for steed in filter(None, (steed_of(kit, thing) for thing in kit.following)):
        figures[steed.id] = steed.label, f"{steed.load.weight}/{steed.load.limit}", bool(steed.load.lost)
    return figures


def _outlook(kit: Kit, after: Kit, bearer: Bearer | None) -> list[tuple[Text, Text, Text, bool]]:
    now = _figures(kit, bearer)
    later = _figures(after, bearer).items()
    return [(title, now[key][1] if key in now else "—", value, alarm) for key, (title, value, alarm) in later]


def basket(kit: Kit, bearer: Bearer | None, lots: tuple[Lot, ...], offers: dict[Ware, Offer]) -> dict[str, object]:
    total, after = shops.total(lots, offers), kit
    why_not: Text = ""
    try:
        shops.check_basket(lots, offers)
        after = shops.bought(kit, lots, total)
    except Refusal as refusal:
        why_not = refusal.cited
    gained = change_between(kit, after).gained if kit.person else ()
    unpacked = [each for each in gained if each.at == LOOSE and not kit.goods(each).apart]
    return {
        "lines": [_line(kit, lot, offers.get(lot.ware)) for lot in lots],
        "total": CROWNS.amount(total),
        "seal": shops.seal(lots, offers),
        "purse": CROWNS.amount(ready_money(kit).pennies),
        "after": bool(lots and not why_not),
        "outlook": _outlook(kit, after, bearer),
        "why_not": why_not,
        "unpacked": joined(map(kit.measures.counted, unpacked)),
        "unworn": [] if bearer and bearer.fighting else unworn_of(kit),
    }


def bids(stock: Stock, kit: Kit) -> list[tuple[Thing, Text, Text, Text]]:
    """Lists each thing with its name, where it is, and what the shop would pay for the whole stack."""

    def row(thing: Thing) -> tuple[Thing, Text, Text, Text]:
        bid, outer = shops.bid(stock, thing, kit.goods(thing), thing.count), kit.by_id.get(thing.at)
        where = kit.label(outer) if outer else phrase("worn") if thing.at == WORN else TAGS.get(thing.at, "")
        return thing, kit.measures.counted(thing), where, CROWNS.amount(bid) if bid else ""

    return sorted(map(row, shops.for_sale(kit)), key=lambda each: str(each[1]).casefold())
