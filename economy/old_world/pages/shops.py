"""The live parts of the list of shops, and of one shop with its customer."""

from dataclasses import dataclass

from django.http import Http404
from django.shortcuts import get_object_or_404
from django.template.loader import render_to_string

from campaigns.hooks import Frame
from campaigns.models import Member
from common.phrases import joined
from economy.access import controls
from economy.games import measures_of
from economy.holdings import bearers_of, in_play
from economy.models import Inventory, Shop
from economy.old_world.pages import basket
from economy.old_world.pages.wares import listings_of, sections_html
from economy.old_world.rules.shops import Offer, Ware
from economy.old_world.services.trade import basket_of
from economy.pages.audience import Page
from economy.pages.ledger import entries_of, rows_html
from economy.price_list import offers_of
from economy.rules.goods import SECTIONS, Section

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
        context |= basket.basket(kit, bearer, basket_of(shop.pk, customer.pk), offers)
        context["bids"] = basket.bids(shop.stock, kit)
        parts = {
            name: render_to_string(f"economy/old_world/shop/{name}.html", context)
            for name in ("basket", "till", "selling")
        }
        return {**parts, "dealings": rows_html(member, entries_of(self.campaign_id, customer.pk), LATEST)}
