"""Old World's economy: crowns, a price list, shops, load and armour."""

from collections.abc import Iterator

from django.template.loader import render_to_string

from campaigns.archive.tables import RenderCheck
from campaigns.models import Campaign, Member
from campaigns.old_world.rules import OldWorldRules
from common.phrases import phrase
from economy.forms.things import ListedThingForm
from economy.games import EconomyGame
from economy.models import LOTS, Entry
from economy.old_world.archive_tables import BASKETS_TABLE, GOODS_TABLE, SHOPS_TABLE
from economy.old_world.catalogues import GOODS_IMPORTER, REFERENCE_TABLES
from economy.old_world.pages.armour import armour_of
from economy.old_world.pages.shops import ShopFeed, ShopsFeed
from economy.old_world.pages.wares import render_price_list
from economy.old_world.rules.loot import upgrade_choppa
from economy.old_world.rules.shops import Lot, counted, restocked
from economy.pages.audience import Audience
from economy.price_list import offers_of, price_list_of
from economy.rules.kit import Kit
from economy.rules.money import CROWNS
from economy.rules.things import LoadRules, Measures


class OldWorldEconomy(EconomyGame):
    coinage = CROWNS
    urls = "economy.old_world.urls"
    importers = {"goods": GOODS_IMPORTER}
    reference_tables = REFERENCE_TABLES
    catalogue_tables = (GOODS_TABLE,)
    shop_tables = (SHOPS_TABLE, BASKETS_TABLE)

    def measures(self, campaign: Campaign) -> Measures:
        listed, rules = price_list_of(campaign.pk), campaign.rules_as(OldWorldRules)
        load_rules = LoadRules(rules.overload, rules.pouch_weight)
        return Measures(listed.goods, self.coinage, load_rules, listed.withdrawn, upgrade_choppa)

    def armour_html(self, kit: Kit, context: dict[str, object]) -> str:
        return render_to_string("economy/old_world/armour.html", context | armour_of(kit))

    def goods_search_html(self, inventory_id: str) -> str:
        context = {"form": ListedThingForm(), "inventory_id": inventory_id}
        return render_to_string("economy/old_world/dialogs/goods_search.html", context)

    def reverse_trade(self, entry: Entry, measures: Measures) -> object:
        lots = tuple(Lot(lot.ware, -lot.count) for lot in entry.lots)
        if entry.shop and lots:
            entry.shop.stock = restocked(entry.shop.stock, counted(lots, offers_of(entry.shop)), measures.goods)
            entry.shop.save()
        return LOTS.dump(lots)

    def render_checks(self, gm: Member) -> Iterator[RenderCheck]:
        audience = Audience.of(gm)
        yield phrase("Price list"), lambda: render_price_list(gm.campaign_id)
        yield phrase("Shops"), ShopsFeed(audience).frame
        for shop in gm.campaign.shops.filter(removed=False):
            customer = shop.baskets.filter(inventory__active=True).values_list("inventory", flat=True).first()
            yield shop.name, ShopFeed(audience, shop.pk, customer or "").frame


GAME = OldWorldEconomy()
