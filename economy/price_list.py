"""A campaign's goods: the catalogue with the GM's changes."""

from dataclasses import dataclass

from campaigns.models import Campaign
from economy.games import game_of
from economy.models import CampaignGoods, Shop
from economy.old_world.rules.catalogue import GOODS
from economy.old_world.rules.shops import Offer, Ware, offers
from economy.rules.goods import Catalogue
from economy.rules.money import Coinage
from economy.rules.things import Measures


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


def coinage_of(campaign: Campaign) -> Coinage:
    return game_of(campaign).coinage


def measures_of(campaign: Campaign) -> Measures:
    return game_of(campaign).measures(campaign)
