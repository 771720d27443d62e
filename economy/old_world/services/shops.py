"""The GM's changes to shops, and their customers' baskets, purchases and sales."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from campaigns.access import require_game, require_gm
from campaigns.models import Campaign, Game, Member
from campaigns.services.writing import writing
from common.errors import Refusal
from common.phrases import phrase
from economy.models import LOTS, Basket, Entry, Shop
from economy.old_world.price_list import offers_of, price_list_of
from economy.rules import picking, shops
from economy.rules.ledger import Article, Dealing, Kind
from economy.rules.money import Coins
from economy.rules.purse import with_coins
from economy.rules.shops import Lot, Shelf, Stock, Ware
from economy.services.transaction import InventoryTransaction, inventory_transaction

MAX_SHOPS = 50
MAX_SHOPS_KEPT = 500


def shop_now(member: Member, shop_id: str) -> Shop:
    """Reloads a shop under the campaign's lock, and refuses if it is closed to the member."""
    shop = Shop.objects.filter(campaign=member.campaign_id, pk=shop_id, removed=False).first()
    if shop is None or not (shop.open or member.is_gm):
        raise Refusal(phrase("That shop is closed."), "shops")
    return shop


@contextmanager
def _keeping(gm: Member, shop_id: str) -> Iterator[Shop]:
    with writing(require_gm(gm)):
        shop = shop_now(gm, shop_id)
        yield shop
        shop.save()


def _check_room(campaign: Campaign) -> None:
    if campaign.shops.filter(removed=False).count() >= MAX_SHOPS:
        raise Refusal(phrase("A campaign has at most {limit} shops.", limit=MAX_SHOPS), "limits")


def create_shop(gm: Member, name: str, stock: Stock, description: str = "") -> Shop:
    """Creates a shop, which starts closed."""
    with writing(require_game(require_gm(gm), Game.OLD_WORLD)) as campaign:
        _check_room(campaign)
        if campaign.shops.count() >= MAX_SHOPS_KEPT:
            reason = phrase("With those removed, a campaign keeps {limit} shops. Bring one back.", limit=MAX_SHOPS_KEPT)
            raise Refusal(reason, "limits")
        shop = Shop(campaign=campaign, name=name, description=description)
        shop.stock = stock
        shop.save()
        return shop


def describe(gm: Member, shop_id: str, name: str, description: str, **terms: Any) -> None:
    """Changes a shop's name and description, and the `terms` of its stock: sections, crafts and percentages."""
    with _keeping(gm, shop_id) as shop:
        shop.name, shop.description, shop.stock = name, description, replace(shop.stock, **terms)


def set_open(gm: Member, shop_id: str, *, is_open: bool) -> None:
    with _keeping(gm, shop_id) as shop:
        shop.open = is_open


def remove(gm: Member, shop_id: str) -> None:
    with _keeping(gm, shop_id) as shop:
        shop.removed, shop.open = True, False


def restore(gm: Member, shop_id: str) -> None:
    """Brings a removed shop back, closed."""
    with writing(require_gm(gm)) as campaign:
        _check_room(campaign)
        campaign.shops.filter(pk=shop_id).update(removed=False)


def shelve(gm: Member, shop_id: str, shelf: Shelf) -> None:
    with _keeping(gm, shop_id) as shop:
        goods = price_list_of(gm.campaign_id).goods.get(shelf.ware.key)
        if goods is None:
            raise Refusal(phrase("The price list has no such thing."))
        if goods.price is None and shelf.price is None:
            raise Refusal(phrase("“{thing}” has no price in the list, so give it one.", thing=goods.label))
        shop.stock = shop.stock.shelved(shelf)


def unshelve(gm: Member, shop_id: str, ware: Ware) -> None:
    with _keeping(gm, shop_id) as shop:
        shop.stock = shop.stock.without(ware)


def basket_of(shop_id: str, inventory_id: str) -> tuple[Lot, ...]:
    basket = Basket.objects.filter(shop=shop_id, inventory=inventory_id).first()
    return basket.lots if basket else ()


def fill_basket(member: Member, shop_id: str, inventory_id: str, ware: Ware, count: int | None = None) -> None:
    """Sets how many of a ware the basket has. With no count, one more lot goes in."""
    with inventory_transaction(member) as kits:
        kits.own(inventory_id)
        on_offer, basket = offers_of(shop_now(member, shop_id)), basket_of(shop_id, inventory_id)
        had = next((lot.count for lot in basket if lot.ware == ware), 0)
        if count is None:
            offer = on_offer.get(ware)
            if offer is None:
                raise Refusal(phrase("That is no longer on sale."), "shops")
            count = offer.one_lot_more(had)
        if count > had:
            shops.check_basket([Lot(ware, count)], on_offer)
        stored = LOTS.dump(shops.with_count(basket, ware, count))
        Basket.objects.update_or_create({"stored": stored}, shop_id=shop_id, inventory_id=inventory_id)


def buy(
    member: Member,
    shop_id: str,
    inventory_id: str,
    seal: str,
    agreed: Coins | None = None,
    typed: Mapping[Ware, int] | None = None,
) -> Entry:
    """Buys the basket and writes the purchase to the ledger. Only the GM can set an `agreed` price."""
    with inventory_transaction(member if agreed is None else require_gm(member)) as kits:
        kit, shop = kits.own(inventory_id), shop_now(member, shop_id)
        on_offer = offers_of(shop)
        basket = shops.as_shown(basket_of(shop_id, inventory_id), seal, typed or {}, on_offer)
        kits[inventory_id] = shops.bought(
            kit, basket, shops.total(basket, on_offer) if agreed is None else agreed.pennies
        )
        Basket.objects.filter(shop=shop, inventory=inventory_id).delete()
        services = tuple(
            Article(offer.goods.label, lot.ware.craft, lot.count)
            for lot in basket
            if (offer := on_offer[lot.ware]).goods.is_service
        )
        gone = [Lot(lot.ware, -lot.count) for lot in shops.counted(basket, on_offer)]
        return _enter(kits, shop, "buy", gone, services)


def sell(
    member: Member,
    shop_id: str,
    inventory_id: str,
    marks: Sequence[str],
    count: int | None = None,
    *,
    seen: int | None = None,
    agreed: Coins | None = None,
) -> Entry:
    """Sells the picked things. It refuses if the offer differs from the one that the page showed, `seen`."""
    with inventory_transaction(member if agreed is None else require_gm(member)) as kits:
        kit, shop = kits.own(inventory_id), shop_now(member, shop_id)
        things = picking.picked(kit, marks)
        if not set(things) <= set(shops.for_sale(kit)):
            raise Refusal(phrase("Only things that are at hand can be sold."), "shops")
        portions = picking.portions(kit, things, count)
        pennies = shops.takings(shop.stock, kit, portions) if agreed is None else agreed.pennies
        if agreed is None and seen is not None and pennies != seen:
            raise Refusal(phrase("The shop’s offer has changed, so nothing was sold. Look again."), "stale")
        kits[inventory_id] = with_coins(picking.parted_with(kit, things, count), Coins.fewest(pennies))
        lots = [Lot(Ware(thing.key, thing.craft), each) for thing, each in portions if not thing.own]
        return _enter(kits, shop, "sell", shops.counted(lots, offers_of(shop)))


def _enter(
    kits: InventoryTransaction, shop: Shop, kind: Kind, lots: Sequence[Lot], services: tuple[Article, ...] = ()
) -> Entry:
    shop.stock = shops.restocked(shop.stock, lots, kits.measures.goods)
    shop.save()
    # Players read the ledger, and must not learn of a closed shop from it.
    dealing = Dealing(kind=kind, shop=shop.name if shop.open else "", services=services)
    return kits.enter(dealing, shop=shop, stored_lots=LOTS.dump(tuple(lots)))
