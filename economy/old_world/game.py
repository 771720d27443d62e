"""Old World's economy, as the shared code reaches it: crowns, the price list, shops, load and armour."""

from collections.abc import Iterator

from django.template.loader import render_to_string

from campaigns.archive.format import require, within
from campaigns.archive.tables import ImportContext, RenderCheck, Rows, Table, gms_only
from campaigns.models import Campaign, Game, Member
from campaigns.old_world.rules import OldWorldRules
from common.json_files import unfit
from common.phrases import phrase
from economy.archive_tables import BY_AGE, check_goods_exist, known_to
from economy.forms import ListedThingForm
from economy.games import EconomyGame
from economy.models import LOTS, Basket, CampaignGoods, Entry, Inventory, Leg, Shop
from economy.old_world.catalogues import GOODS_IMPORTER, REFERENCE_TABLES
from economy.old_world.pages import ShopFeed, ShopsFeed, armour_of, render_price_list
from economy.old_world.price_list import check_goods, offers_of, price_list_of
from economy.old_world.rules.catalogue import GOODS, upgrade_choppa
from economy.pages.ledger import Audience
from economy.rules.kit import Kit, LoadRules, Measures
from economy.rules.money import CROWNS
from economy.rules.shops import MAX_PERCENT, Lot, counted, restocked


def _goods_in_sight(rows: Rows, reader: Member) -> Rows:
    inventories = Inventory.objects.filter(campaign=reader.campaign_id)
    holders = (inventories, Leg.objects.filter(inventory__in=inventories), reader.campaign.compendium.all())
    return known_to(rows, reader, GOODS, *holders)


def _check_goods(row: CampaignGoods, context: ImportContext) -> None:
    with within("stored"):
        goods = row.goods
    check_goods(row.key, goods)


def _check_shop(row: Shop, context: ImportContext) -> None:
    with within("stored"):
        stock = row.stock
        check_goods_exist((shelf.ware.key for shelf in stock.shelves), context)
        for number in (figure or 0 for shelf in stock.shelves for figure in (shelf.price, shelf.count)):
            require(number >= 0, unfit(number))
        for percent in (stock.sells_at, stock.buys_at):
            require(0 <= percent <= MAX_PERCENT, unfit(percent))


def _check_basket(row: Basket, context: ImportContext) -> None:
    with within("stored"):
        check_goods_exist((lot.ware.key for lot in row.lots), context)
        for lot in row.lots:
            require(lot.count > 0, unfit(lot.count))


GOODS_TABLE = Table(
    name="goods",
    model=CampaignGoods,
    fields="key stored offered in_every_shop",
    game=Game.OLD_WORLD,
    visible=_goods_in_sight,
    check=_check_goods,
    label=phrase("Own or changed goods"),
)
SHOPS_TABLE = Table(
    name="shops",
    model=Shop,
    id="id",
    fields="id name description open removed stored created",
    order=BY_AGE,
    game=Game.OLD_WORLD,
    # Even an open shop keeps its percentages and its rules of stock to itself.
    visible=gms_only,
    check=_check_shop,
    label=phrase("Shops"),
)
BASKETS_TABLE = Table(
    name="baskets",
    model=Basket,
    fields="shop inventory stored",
    campaign="shop__campaign",
    game=Game.OLD_WORLD,
    visible=gms_only,
    check=_check_basket,
)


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
