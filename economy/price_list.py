"""A campaign's goods: the catalogue with the GM's changes."""

from dataclasses import dataclass

from economy.games import coinage_of as coinage_of
from economy.games import measures_of as measures_of
from economy.models import CampaignGoods, Shop
from economy.old_world.rules.catalogue import GOODS
from economy.old_world.rules.shops import Offer, Ware, offers
from economy.rules.goods import Catalogue


@dataclass(frozen=True)
class PriceList:
    # With the withdrawn ones, which somebody may still own.
    goods: Catalogue
    withdrawn: frozenset[str] = frozenset()
    only_if_stocked: frozenset[str] = frozenset()

    @property
    def offered(self) -> Catalogue:
        return {key: goods for key, goods in self.goods.items() if key not in self.withdrawn}


def price_list_of(campaign_id: str) -> PriceList:
    own = CampaignGoods.objects.filter(campaign=campaign_id).order_by("id")
    goods = {**GOODS, **{row.key: row.goods for row in own}}
    withdrawn = frozenset(row.key for row in own if not row.offered)
    return PriceList(goods, withdrawn, frozenset(row.key for row in own if not row.in_every_shop))


def offers_of(shop: Shop) -> dict[Ware, Offer]:
    listed = price_list_of(shop.campaign_id)
    return offers(shop.stock, listed.goods, listed.withdrawn | listed.only_if_stocked)
