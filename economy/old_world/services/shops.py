"""The GM's changes to shops."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from campaigns.access import require_game, require_gm
from campaigns.models import Campaign, Game, Member
from campaigns.services.writing import writing
from common.errors import Refusal
from common.phrases import phrase
from economy.models import Shop
from economy.old_world.rules.shops import Shelf, Stock, Ware
from economy.price_list import price_list_of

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


def found_shop(gm: Member, name: str, stock: Stock, description: str = "") -> Shop:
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
