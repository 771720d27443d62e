"""Inventories and the ledger in an archive."""

import json
from collections.abc import Container, Iterable, Iterator

from django.db.models import Q, Sum

from campaigns.archive.format import require, unknown, within
from campaigns.archive.tables import ImportContext, RenderCheck, Rows, Table, everything
from campaigns.archive_tables import DERIVED
from campaigns.models import Member
from common.json_files import unfit
from common.phrases import phrase
from economy.games import all_games, game_of, measures_of
from economy.models import CONTENTS, Entry, Inventory, Leg
from economy.pages.inventory import InventoryFeed
from economy.pages.ledger import Audience
from economy.rules.item_placement import check_contents, check_things


def known_to(rows: Rows, reader: Member, shipped: Container[str], *holders: Rows) -> Rows:
    """Hides from a player the rows that are not offered, unless they are `shipped` or the `holders` name them."""
    if reader.is_gm or not (withdrawn := list(rows.filter(offered=False).values_list("key", flat=True))):
        return rows
    named = json.dumps([list(each.values_list("stored", flat=True)) for each in holders])
    return rows.filter(Q(offered=True) | Q(key__in=[key for key in withdrawn if key in shipped or key in named]))


def _check_inventory(row: Inventory, context: ImportContext) -> None:
    with within("stored"):
        if row.stored != {}:
            check_contents(CONTENTS.load(row.stored), context.look_up(measures_of))


def check_goods_exist(keys: Iterable[str], context: ImportContext) -> None:
    for key in keys:
        require(key in context.look_up(measures_of).goods, unknown(key))


def _check_entry(row: Entry, context: ImportContext) -> None:
    with within("stored"):
        list(map(str, (dealing := row.dealing).story.lines))
        row.kind = dealing.kind
    with within("stored_lots"):
        check_goods_exist((lot.ware.key for lot in row.lots), context)


def _without_stock(entries: Rows, reader: Member) -> Iterator[Entry]:
    for entry in entries.iterator():
        entry.stored_lots = {}
        yield entry


def _check_leg(row: Leg, context: ImportContext) -> None:
    with within("stored"):
        change = row.change
        check_things(
            (*change.gained, *change.lost, *change.moved_from, *change.moved_to, *change.places),
            context.look_up(measures_of),
        )
    with within("pennies"):
        require(row.pennies == change.coins.pennies, unfit(row.pennies))


BY_AGE = ("created", "pk")
_INVENTORIES = Table(
    name="inventories",
    model=Inventory,
    id="id",
    fields="id name controller party active stored created",
    order=BY_AGE,
    visible=everything,
    check=_check_inventory,
)
_LEDGER = (
    Table(
        name="ledger",
        model=Entry,
        id="key",
        fields="key author author_name stored shop stored_lots reverses told created",
        left_out={"kind": DERIVED},
        visible=everything,
        for_players=_without_stock,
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
)


def tables() -> list[Table]:
    """Lists the economy's tables, each after those that its rows name."""
    catalogues = (table for game in all_games() for table in game.catalogue_tables)
    shops = (table for game in all_games() for table in game.shop_tables)
    return [*catalogues, _INVENTORIES, *shops, *_LEDGER]


def _check_pot(gm: Member) -> None:
    require(gm.campaign.inventories.filter(party=True).exists(), phrase("the party has no inventory"))


def _check_balances(gm: Member) -> None:
    measures = measures_of(gm.campaign)
    for inventory in gm.campaign.inventories.annotate(balance=Sum("legs__pennies", default=0)):
        reason = phrase("{who}: the coins do not add up to what the ledger says", who=inventory.label)
        require(inventory.kit(measures).coins.pennies == inventory.balance, reason)


def render_checks(gm: Member) -> Iterator[RenderCheck]:
    audience = Audience.of(gm)
    yield "inventories.jsonl", lambda: _check_pot(gm)
    yield "ledger-legs.jsonl", lambda: _check_balances(gm)
    for inventory in gm.campaign.inventories.defer("stored").reverse():
        yield inventory.label, InventoryFeed(audience, inventory.pk).frame
    yield from game_of(gm.campaign).render_checks(gm)
