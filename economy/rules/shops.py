"""What a shop offers and at what prices, and how buying and selling change a kit."""

import re
from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from math import ceil, floor

from common.errors import Refusal
from common.phrases import Phrase, Text, phrase
from economy.rules.goods import CRAFT_PRICES, CRAFTS, SECTIONS, Catalogue, Craft, Goods, Section, crafted
from economy.rules.kit import MAX_COUNT, Kit, Thing
from economy.rules.money import Coins
from economy.rules.packing import received
from economy.rules.purse import paid

MAX_SHELVES = 300
MAX_BASKET = 50
MAX_PERCENT = 1000
_SEALED = re.compile(r"([^,.]+\.[a-z]+)\.([0-9]{1,4})\.")


@dataclass(frozen=True)
class Ware:
    key: str
    craft: Craft = "common"

    @property
    def code(self) -> str:
        return f"{self.key}.{self.craft}"

    @classmethod
    def coded(cls, code: str) -> "Ware":
        key, _dot, craft = code.partition(".")
        return cls(key, next((each for each in CRAFTS if each == craft), "common"))


@dataclass(frozen=True)
class Lot:
    ware: Ware
    count: int


@dataclass(frozen=True)
class Shelf:
    """The GM's terms for one ware. With no price it goes by the list, and with no count it never runs out."""

    ware: Ware
    price: int | None = None
    count: int | None = None
    # It is there only because somebody sold the ware to the shop, and goes with the last one.
    second_hand: bool = False


@dataclass(frozen=True, kw_only=True)
class Stock:
    # Whole sections of the price list that it sells without limit, in these makes.
    sections: tuple[Section, ...] = ()
    crafts: tuple[Craft, ...] = ("common",)
    shelves: tuple[Shelf, ...] = ()
    # Percentages of the list's prices. At nought it buys nothing.
    sells_at: int = 100
    buys_at: int = 50

    def shelf(self, ware: Ware) -> Shelf | None:
        return next((shelf for shelf in self.shelves if shelf.ware == ware), None)

    def without(self, ware: Ware) -> "Stock":
        return replace(self, shelves=tuple(shelf for shelf in self.shelves if shelf.ware != ware))

    def shelved(self, shelf: Shelf) -> "Stock":
        if self.shelf(shelf.ware):
            return replace(self, shelves=tuple(shelf if old.ware == shelf.ware else old for old in self.shelves))
        if len(self.shelves) >= MAX_SHELVES:
            raise Refusal(phrase("A shop has at most {limit} wares stocked one by one.", limit=MAX_SHELVES), "limits")
        return replace(self, shelves=(*self.shelves, shelf))


_ALL_MAKES = tuple(CRAFTS)
# What a new shop starts with.
TRADES: dict[str, tuple[Phrase, Stock]] = {
    "market": (phrase("A market, with everything"), Stock(sections=tuple(SECTIONS))),
    "smith": (
        phrase("A smith: arms and armour of every make"),
        Stock(sections=("melee", "missile", "ammunition", "armour"), crafts=_ALL_MAKES),
    ),
    "store": (
        phrase("A general store"),
        Stock(sections=("containers", "clothing", "food", "camp", "tools", "medicine", "other")),
    ),
    "inn": (phrase("An inn: food, drink and services"), Stock(sections=("food", "services"), buys_at=0)),
    "stable": (phrase("A stable"), Stock(sections=("animals",))),
    "empty": (phrase("Empty shelves, to stock by hand"), Stock()),
}


@dataclass(frozen=True)
class Offer:
    ware: Ware
    goods: Goods
    # For a lot of the goods.
    price: int
    left: int | None = None

    @property
    def label(self) -> Text:
        return crafted(self.goods.label, self.ware.craft)

    def one_lot_more(self, count: int) -> int:
        """Adds one lot to a count, or the last few if no whole lot is left."""
        more = count + self.goods.lot
        return self.left if self.left is not None and count < self.left < more else more

    def cost(self, count: int) -> int:
        """Returns the price of `count`, rounded up to a penny."""
        return ceil(Fraction(self.price * count, self.goods.lot))


def offers(stock: Stock, goods: Catalogue, only_if_stocked: Container[str] = ()) -> dict[Ware, Offer]:
    """Returns what a shop sells, in the list's order. Services and animals are common unless stocked otherwise."""
    shelves, found = {shelf.ware: shelf for shelf in stock.shelves}, {}
    for key, each in goods.items():
        crafts = ("common",) if each.is_service or each.apart else stock.crafts
        by_section = each.section in stock.sections and key not in only_if_stocked
        for ware in (Ware(key, craft) for craft in CRAFTS):
            shelf = shelves.get(ware) or (Shelf(ware) if by_section and ware.craft in crafts else None)
            if shelf is None:
                continue
            listed = each.price_of(ware.craft)
            asked = None if listed is None else ceil(Fraction(listed * stock.sells_at, 100))
            if (price := asked if shelf.price is None else shelf.price) is not None:
                found[ware] = Offer(ware, each, price, shelf.count)
    return found


def check_basket(basket: Iterable[Lot], on_offer: dict[Ware, Offer]) -> None:
    for lot in basket:
        offer = on_offer.get(lot.ware)
        if offer is None:
            raise Refusal(phrase("Something in the basket is no longer on sale. Take it out."), "shops")
        if offer.left is not None and lot.count > offer.left:
            raise Refusal(
                phrase("“{thing}”: the shop has only {count} left.", thing=offer.label, count=offer.left), "shops"
            )


def total(basket: Iterable[Lot], on_offer: dict[Ware, Offer]) -> int:
    return sum(on_offer[lot.ware].cost(lot.count) for lot in basket if lot.ware in on_offer)


def with_count(basket: Iterable[Lot], ware: Ware, count: int) -> tuple[Lot, ...]:
    counts = {lot.ware: lot.count for lot in basket} | {ware: count}
    if count > MAX_COUNT:
        raise Refusal(phrase("A basket takes at most {limit} of one ware.", limit=MAX_COUNT), "limits")
    if len(counts) > MAX_BASKET:
        raise Refusal(phrase("A basket takes at most {limit} different wares.", limit=MAX_BASKET), "limits")
    return tuple(Lot(each, count) for each, count in counts.items() if count > 0)


def bid(stock: Stock, thing: Thing, goods: Goods, count: int) -> int | None:
    """Returns what the shop pays, rounded down and never more than it asks, or None for a thing with no price."""
    shelf = None if thing.own else stock.shelf(Ware(thing.key, thing.craft))
    if thing.value is not None:
        worth = Fraction(thing.value)
    elif goods.price is not None:
        worth = goods.price * CRAFT_PRICES[thing.craft] / goods.lot
    elif shelf and shelf.price is not None:
        worth = Fraction(shelf.price, goods.lot)
    else:
        return None
    asked = Fraction(shelf.price, goods.lot) if shelf and shelf.price is not None else worth * stock.sells_at / 100
    each = worth * stock.buys_at / 100
    return floor((each if thing.value is not None else min(each, asked)) * count) if stock.buys_at else None


def seal(basket: Iterable[Lot], on_offer: dict[Ware, Offer]) -> str:
    """Encodes a basket and its prices for the page, so that nobody pays for other goods or prices than he saw."""
    return ",".join(f"{lot.ware.code}.{lot.count}.{total([lot], on_offer)}" for lot in basket)


def as_shown(
    basket: Iterable[Lot], sealed: str, typed: Mapping[Ware, int], on_offer: dict[Ware, Offer]
) -> tuple[Lot, ...]:
    """Returns the basket that the page showed, with the counts typed there. It refuses if anything else changed."""
    seen = [Lot(Ware.coded(code), int(count)) for code, count in _SEALED.findall(sealed)]
    saved, before = ({lot.ware: lot.count for lot in lots} for lots in (basket, seen))
    counts = {ware: typed.get(ware, count) for ware, count in before.items()}
    shown = tuple(Lot(ware, count) for ware, count in counts.items() if count)
    if not (saved and shown):
        raise Refusal(phrase("The basket is empty."))
    check_basket(shown, on_offer)
    his_own = all(saved.get(ware, 0) in (before.get(ware), counts.get(ware)) for ware in saved | before)
    if not his_own or sealed != seal(seen, on_offer):
        raise Refusal(phrase("The basket or its prices have changed, so nothing was bought. Look again."), "stale")
    return shown


def restocked(stock: Stock, lots: Iterable[Lot], goods: Catalogue) -> Stock:
    """Adds the lots to the counted stock; a negative count takes away. A ware new to the shop gets a shelf."""
    for lot in lots:
        shelf = stock.shelf(lot.ware) or Shelf(lot.ware, count=0, second_hand=True)
        if shelf.count is None:
            continue
        if shelf.count + lot.count < 0:
            thing = crafted(goods[lot.ware.key].label, lot.ware.craft)
            raise Refusal(phrase("“{thing}”: the shop has only {count} left.", thing=thing, count=shelf.count), "shops")
        shelf = replace(shelf, count=shelf.count + lot.count)
        stock = stock.without(lot.ware) if shelf.second_hand and not shelf.count else stock.shelved(shelf)
    return stock


def counted(lots: Iterable[Lot], on_offer: dict[Ware, Offer]) -> tuple[Lot, ...]:
    """Returns the lots of which the shop has no endless supply."""
    return tuple(lot for lot in lots if lot.ware not in on_offer or on_offer[lot.ware].left is not None)


def bought(kit: Kit, basket: Iterable[Lot], pennies: int) -> Kit:
    """Pays and adds the basket to the kit. A service adds nothing."""
    things = (Thing(key=lot.ware.key, craft=lot.ware.craft, count=lot.count) for lot in basket)
    kit = paid(kit, Coins.fewest(pennies))[0]
    return received(kit, [[thing] for thing in things if not kit.goods(thing).is_service])


def for_sale(kit: Kit) -> list[Thing]:
    return [thing for thing in kit.at_hand if not thing.coin]


def takings(stock: Stock, kit: Kit, portions: Sequence[tuple[Thing, int]]) -> int:
    """Returns what the shop pays for all the portions, and refuses if it offers nothing for one."""
    pennies = 0
    for thing, count in portions:
        offered = bid(stock, thing, kit.goods(thing), count)
        if not offered:
            reason = phrase("The shop offers nothing for “{thing}”. The GM can name a price.", thing=kit.label(thing))
            raise Refusal(reason, "shops")
        pennies += offered
    return pennies
