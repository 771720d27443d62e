"""The live parts of the price list and of shops, with a customer's basket and the armour that he wears."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby

from django.http import Http404
from django.shortcuts import get_object_or_404
from django.template.loader import render_to_string
from django.utils.translation import get_language

from campaigns.hooks import Frame
from campaigns.models import Member
from common.errors import Refusal
from common.phrases import Text, joined, phrase
from common.web.languages import folded, matches, spellings
from economy.access import bearers_of, controls, in_play
from economy.games import measures_of
from economy.models import Inventory, Shop
from economy.old_world.price_list import offers_of, price_list_of
from economy.old_world.rules import burden
from economy.old_world.rules.catalogue import GOODS
from economy.old_world.services.shops import basket_of
from economy.pages.inventory import TAGS, damage_text, load_if_any
from economy.pages.ledger import Page, entries_of, rows_html
from economy.rules import load, shops
from economy.rules.goods import (
    CRAFTS,
    LOCATIONS,
    MATERIALS,
    MAX_POINTS,
    SECTIONS,
    Catalogue,
    Goods,
    Location,
    Material,
    Section,
    crafted,
)
from economy.rules.kit import LOOSE, WORN, Kit, Thing
from economy.rules.ledger import change_between
from economy.rules.load import Bearer, Cover, steed_of
from economy.rules.money import CROWNS
from economy.rules.purse import ready_money
from economy.rules.shops import Lot, Offer, Stock, Ware

# Where on the figure each location's points are written.
BADGES = {"head": ((75, 28),), "arms": ((34, 92), (116, 92)), "body": ((75, 88),), "legs": ((56, 174), (94, 174))}


@dataclass(frozen=True)
class Limb:
    location: Location
    name: Text
    points: int
    capped: bool
    # From the skin outwards, each with the name of its piece and of its material.
    layers: list[tuple[Cover, Text, Text]]

    @property
    def badges(self) -> tuple[tuple[int, int], ...]:
        return BADGES[self.location]

    @property
    def outlines(self) -> list[tuple[int, Material]]:
        """Lists the layers to draw, outermost first, since each is drawn over the one before."""
        return [(min(depth, 3), layer[0].layer.material) for depth, layer in enumerate(self.layers, 1)][::-1]


def _limb(kit: Kit, location: Location) -> Limb:
    covers = load.covers(kit, location)
    layers: list[tuple[Cover, Text, Text]] = [
        (each, kit.label(each.piece), MATERIALS[each.layer.material]) for each in covers
    ]
    capped = sum(each.points for each in covers) > MAX_POINTS
    return Limb(location, LOCATIONS[location], load.points(kit, location), capped, layers)


def unworn_of(kit: Kit) -> list[tuple[Thing, Text]]:
    return [(piece, kit.label(piece)) for piece in load.unworn(kit)] if kit.person else []


def armour_of(kit: Kit) -> dict[str, object]:
    hampering = burden.hampering(load.worn_layers(kit))
    limbs = {location: _limb(kit, location) for location in LOCATIONS}
    return {
        "limbs": limbs.values(),
        "back_to_front": [limbs[each] for each in ("legs", "arms", "body", "head")],
        "hampering": hampering and MATERIALS[hampering],
        "agility": burden.AGILITY_PENALTY,
        "unworn": unworn_of(kit),
        "overruled": load.overruled(kit),
        "damaged": [(thing, kit.label(thing), damage_text(thing)) for thing in kit.things if thing.damage],
    }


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


FOUND = 12


@dataclass(frozen=True)
class Listing:
    key: str
    goods: Goods
    offers: tuple[Offer, ...] = ()
    changed: bool = False
    withdrawn: bool = False

    @property
    def words(self) -> str:
        return folded(" ".join([*spellings(self.goods.label), *spellings(SECTIONS[self.goods.section])]))

    @property
    def about(self) -> Text:
        goods = self.goods
        weight = phrase("weight {weight}", weight=goods.weight) if goods.weight else ""
        usual = phrase("usually {price}", price=goods.price_text) if self.offers and goods.price_to is not None else ""
        return joined([weight, goods.traits, usual], " · ")

    @property
    def prices(self) -> list[tuple[Offer, Text, Text]]:
        """Lists each offer with its craftsmanship and price. A lone common offer names no craftsmanship."""
        plain = [offer.ware.craft for offer in self.offers] == ["common"]
        return [
            (offer, "" if plain else CRAFTS[offer.ware.craft], self.goods.by_the_lot(CROWNS.amount(offer.price)))
            for offer in self.offers
        ]

    @property
    def makes(self) -> Text:
        """Lists the prices of the other grades of craftsmanship, for weapons and armour."""
        goods = self.goods
        prices = {
            craft: goods.price_of(craft) for craft in CRAFTS if craft != "common" and (goods.weapon or goods.armour)
        }
        return joined(
            (joined([CRAFTS[key], CROWNS.amount(price)], " ") for key, price in prices.items() if price), " · "
        )


def listings_of(offers: Iterable[Offer]) -> list[Listing]:
    grouped = (tuple(each) for _key, each in groupby(offers, lambda offer: offer.ware.key))
    return [Listing(each[0].ware.key, each[0].goods, each) for each in grouped]


@lru_cache(maxsize=400)
def _section(
    template: str, section: Section, rows: tuple[Listing, ...], context: tuple[tuple[str, object], ...], language: str
) -> str:
    return render_to_string(template, {"section": section, "title": SECTIONS[section], "rows": rows, **dict(context)})


def sections_html(template: str, listings: Iterable[Listing], **context: object) -> dict[str, str]:
    """Renders each section of the listings. Sections are cached, since every change in a campaign asks again."""
    listed = list(listings)
    sections = {section: tuple(each for each in listed if each.goods.section == section) for section in SECTIONS}
    return {
        f"section-{section}": _section(template, section, rows, tuple(context.items()), get_language())
        for section, rows in sections.items()
        if rows
    }


def found(catalogue: Catalogue, query: str) -> list[Listing]:
    """Returns the first few goods that match a query, beginning with those whose name starts with it."""
    hits = [Listing(key, goods) for key, goods in catalogue.items() if query.strip() and matches(query, goods.label)]
    return sorted(hits, key=lambda hit: not folded(str(hit.goods.label)).startswith(folded(query)))[:FOUND]


def render_price_list(campaign_id: str) -> None:
    """Renders the GM's own and changed goods, to find out whether imported ones can be shown."""
    rows = (Listing(key, goods) for key, goods in price_list_of(campaign_id).goods.items() if goods != GOODS.get(key))
    sections_html("economy/old_world/listed.html", rows, campaign_id=campaign_id, keeps=True)


LATEST = 3
# A shop with more starts with its sections folded.
FEW_WARES = 40


@dataclass(frozen=True)
class ShopsFeed(Page):
    def frame(self) -> Frame:
        member = self.audience.as_member()
        shops = [shop for shop in Shop.objects.filter(campaign=self.campaign_id) if shop.open or member.is_gm]
        rows = [(shop, joined(SECTIONS[each] for each in _sections(shop))) for shop in shops if not shop.removed]
        context = {"member": member, "rows": rows, "removed": [shop for shop in shops if shop.removed]}
        return {"shops": render_to_string("economy/old_world/shop/list.html", context)}


def _sections(shop: Shop) -> tuple[Section, ...]:
    """Returns the sections to name under a shop, which are none if it sells them all."""
    sections = shop.stock.sections
    return sections if len(sections) < len(SECTIONS) else ()


def customers_of(member: Member) -> list[Inventory]:
    """Lists the inventories that the member can shop for. The party's comes last."""
    rows = in_play(member.campaign_id).defer("stored")
    return sorted((row for row in rows if member.plays and controls(member, row)), key=lambda row: row.party)


@dataclass(frozen=True)
class ShopFeed(Page):
    shop_id: str
    # Empty for somebody who only looks.
    customer_id: str

    def frame(self) -> Frame:
        member, shop = self.audience.as_member(), get_object_or_404(Shop, pk=self.shop_id, removed=False)
        if not (shop.open or member.is_gm):
            raise Http404
        offers = offers_of(shop)
        listings = listings_of(offers.values())
        context = {"shop_id": shop.pk, "buys": bool(self.customer_id), "keeps": member.leads}
        context["unfolded"] = len(listings) <= FEW_WARES
        frame: Frame = {
            "sign": render_to_string("economy/old_world/shop/sign.html", {"member": member, "shop": shop}),
            "wares": sections_html("economy/old_world/shop/section.html", listings, **context),
        }
        return frame | self._counter(member, shop, offers) if self.customer_id else frame

    def _counter(self, member: Member, shop: Shop, offers: dict[Ware, Offer]) -> Frame:
        customer = get_object_or_404(Inventory, pk=self.customer_id)
        kit, bearer = customer.kit(measures_of(member.campaign)), bearers_of([customer.pk]).get(customer.pk)
        context: dict[str, object] = {"member": member, "shop": shop, "customer": customer}
        context |= basket(kit, bearer, basket_of(shop.pk, customer.pk), offers)
        context["bids"] = bids(shop.stock, kit)
        parts = {
            name: render_to_string(f"economy/old_world/shop/{name}.html", context)
            for name in ("basket", "till", "selling")
        }
        return {**parts, "dealings": rows_html(member, entries_of(self.campaign_id, customer.pk), LATEST)}
