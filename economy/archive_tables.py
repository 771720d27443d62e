"""This app's part of an archive."""

import json
from collections.abc import Container, Iterator

from django.db.models import Q, Sum

from campaigns.archive.problems import require, unknown, within
from campaigns.archive.tables import ImportContext, RenderCheck, Rows, Table, everything, gms_only
from campaigns.archive_tables import require_slug
from campaigns.models import Game, Member
from common.json_files import unfit
from common.phrases import phrase
from economy.games import measures_of
from economy.la_rochelle.rules.weapons import CATALOGUE
from economy.models import CONTENTS, Basket, CampaignGoods, CampaignWeapon, Entry, Inventory, Leg, Shop
from economy.old_world.pages.shops import ShopFeed, ShopsFeed
from economy.old_world.pages.wares import Listing, sections_html
from economy.old_world.rules.catalogue import GOODS
from economy.old_world.rules.shops import MAX_PERCENT, Lot, Shelf
from economy.pages.audience import Audience
from economy.pages.inventory import InventoryFeed
from economy.price_list import price_list_of
from economy.rules.goods import Goods
from economy.rules.money import WORTH
from economy.rules.things import PLACE
from economy.rules.validation import check_contents, check_things


def _known_to(rows: Rows, reader: Member, shipped: Container[str], *holders: Rows) -> Rows:
    """A player knows what is not offered only if it is in the book, or one of the `holders` names it."""
    if reader.is_gm or not (withdrawn := list(rows.filter(offered=False).values_list("key", flat=True))):
        return rows
    named = json.dumps([list(each.values_list("stored", flat=True)) for each in holders])
    return rows.filter(Q(offered=True) | Q(key__in=[key for key in withdrawn if key in shipped or key in named]))


def _goods_in_sight(rows: Rows, reader: Member) -> Rows:
    inventories = Inventory.objects.filter(campaign=reader.campaign_id)
    holders = (inventories, Leg.objects.filter(inventory__in=inventories), reader.campaign.compendium.all())
    return _known_to(rows, reader, GOODS, *holders)


def _weapons_in_sight(rows: Rows, reader: Member) -> Rows:
    return _known_to(rows, reader, CATALOGUE, reader.campaign.characters.all())


def check_goods(key: str, goods: Goods) -> None:
    require_slug("key", key)
    with within("key"):
        require(key not in (*WORTH, PLACE), unfit(key))
    if key in GOODS:
        reason = phrase("Goods cannot become another kind of thing, since somebody may own some.")
        require(GOODS[key].nature == goods.nature, reason)


def _check_goods(row: CampaignGoods, around: ImportContext) -> None:
    with within("stored"):
        goods = row.goods
    check_goods(row.key, goods)


def _check_weapon(row: CampaignWeapon, around: ImportContext) -> None:
    require_slug("key", row.key)
    with within("stored"):
        str(row.weapon.label)


def _check_inventory(row: Inventory, around: ImportContext) -> None:
    with within("stored"):
        if row.stored != {}:
            check_contents(CONTENTS.load(row.stored), around.look_up(measures_of))


def _check_wares(listed: tuple[Lot | Shelf, ...], around: ImportContext) -> None:
    for each in listed:
        require(each.ware.key in around.look_up(measures_of).goods, unknown(each.ware.key))


def _check_shop(row: Shop, around: ImportContext) -> None:
    with within("stored"):
        stock = row.stock
        _check_wares(stock.shelves, around)
        for number in (figure or 0 for shelf in stock.shelves for figure in (shelf.price, shelf.count)):
            require(number >= 0, unfit(number))
        for percent in (stock.sells_at, stock.buys_at):
            require(0 <= percent <= MAX_PERCENT, unfit(percent))


def _check_basket(row: Basket, around: ImportContext) -> None:
    with within("stored"):
        _check_wares(row.lots, around)
        for lot in row.lots:
            require(lot.count > 0, unfit(lot.count))


def _check_entry(row: Entry, around: ImportContext) -> None:
    with within("stored"):
        list(map(str, row.dealing.story.lines))
    with within("stored_lots"):
        _check_wares(row.lots, around)


def _without_stock(entries: Rows, reader: Member) -> Iterator[Entry]:
    for entry in entries.iterator():
        entry.stored_lots = {}
        yield entry


def _check_leg(row: Leg, around: ImportContext) -> None:
    with within("stored"):
        change = row.change
        check_things(
            (*change.gained, *change.lost, *change.moved_from, *change.moved_to, *change.places),
            around.look_up(measures_of),
        )
    with within("pennies"):
        require(row.pennies == change.coins.pennies, unfit(row.pennies))


BY_AGE = ("created", "pk")
TABLES = [
    Table(
        name="goods",
        model=CampaignGoods,
        fields="key stored offered in_every_shop",
        game=Game.OLD_WORLD,
        visible=_goods_in_sight,
        check=_check_goods,
        label=phrase("Own or changed goods"),
    ),
    Table(
        name="weapons",
        model=CampaignWeapon,
        fields="key stored offered",
        game=Game.LA_ROCHELLE,
        visible=_weapons_in_sight,
        check=_check_weapon,
        label=phrase("Own or changed weapons"),
    ),
    Table(
        name="inventories",
        model=Inventory,
        id="id",
        fields="id name controller party active stored created",
        order=BY_AGE,
        visible=everything,
        check=_check_inventory,
    ),
    Table(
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
    ),
    Table(
        name="baskets",
        model=Basket,
        fields="shop inventory stored",
        campaign="shop__campaign",
        game=Game.OLD_WORLD,
        visible=gms_only,
        check=_check_basket,
    ),
    Table(
        name="ledger",
        model=Entry,
        id="key",
        fields="key author author_name stored shop stored_lots reverses told created",
        visible=everything,
        veiled=_without_stock,
        check=_check_entry,
        label=phrase("Rows of the ledger"),
    ),
    Table(
        name="ledger-legs",
        model=Leg,
        fields="entry inventory pennies stored",
        campaign="entry__campaign",
        visible=everything,
        check=_check_leg,
    ),
]


def _check_pot(gm: Member) -> None:
    require(gm.campaign.inventories.filter(party=True).exists(), phrase("the party has no inventory"))


def _check_balances(gm: Member) -> None:
    measures = measures_of(gm.campaign)
    for inventory in gm.campaign.inventories.annotate(balance=Sum("legs__pennies", default=0)):
        reason = phrase("{who}: the coins do not add up to what the ledger says", who=inventory.label)
        require(inventory.kit(measures).coins.pennies == inventory.balance, reason)


def render_price_list(campaign_id: str) -> None:
    rows = (Listing(key, goods) for key, goods in price_list_of(campaign_id).goods.items() if goods != GOODS.get(key))
    sections_html("economy/old_world/listed.html", rows, campaign_id=campaign_id, keeps=True)


def render_checks(gm: Member) -> Iterator[RenderCheck]:
    audience = Audience.of(gm)
    yield "inventories.jsonl", lambda: _check_pot(gm)
    yield "ledger-legs.jsonl", lambda: _check_balances(gm)
    for inventory in gm.campaign.inventories.defer("stored").reverse():
        yield inventory.label, InventoryFeed(audience, inventory.pk).frame
    if gm.campaign.is_old_world:
        yield phrase("Price list"), lambda: render_price_list(gm.campaign_id)
        yield phrase("Shops"), ShopsFeed(audience).frame
        for shop in gm.campaign.shops.filter(removed=False):
            customer = shop.baskets.filter(inventory__active=True).values_list("inventory", flat=True).first()
            yield shop.name, ShopFeed(audience, shop.pk, customer or "").frame
