"""The GM's goods, the shops and the baskets in an archive."""

from campaigns.archive.problems import require, within
from campaigns.archive.tables import ImportContext, Rows, Table, gms_only
from campaigns.models import Game, Member
from common.json_files import unfit
from common.phrases import phrase
from economy.archive_tables import BY_AGE, check_goods_exist, known_to
from economy.models import Basket, CampaignGoods, Inventory, Leg, Shop
from economy.old_world.rules.catalogue import GOODS
from economy.old_world.rules.shops import MAX_PERCENT
from economy.old_world.services.goods import check_goods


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
