"""No page and no dealing asks the database more often as a campaign grows, and a change pushes little."""

import pytest

from campaigns.live.hub import Snapshot
from economy.old_world.pages import ShopFeed
from economy.old_world.services import shops
from economy.pages.ledger import Audience
from economy.rules.money import Coins
from economy.rules.shops import TRADES
from economy.services import money
from tests.support.old_world import characters as heroes
from tests.support.old_world.party import find
from tests.support.people import queries


@pytest.fixture
def campaign(old_world):
    return old_world


def counts(gm, player, kit, market, size):
    campaign = gm.member.campaign
    for number in range(size):
        other = heroes.made(player, f"Soldier {size} {number}").inventory
        money.give(player.member, other.pk, kit.pk, Coins(gold=1))
        shops.set_open(gm.member, shops.create_shop(gm.member, "Inn", TRADES["inn"][1]).pk, is_open=True)
        gm.do("add_thing", kit, name=f"Relic {number}", count=1, nature="container")
    found = {"pay": queries(lambda: player.post("pay", kit, amount="1 p"))}
    found["basket"] = queries(lambda: player.post("basket", market, customer=kit.pk, ware="torch.common", count=1))
    found["buy"] = queries(lambda: player.post("buy", market, customer=kit.pk, seal="torch.common.1.5"))
    pages = [(name, campaign) for name in ("treasury", "ledger", "shops", "price_list", "split_loot")]
    pages += [(name, kit) for name in ("inventory", "inventory_stream", "picked_things")] + [("shop", market)]
    for person in (player, gm):
        for page in pages:
            mark = find(kit, "torch").mark
            found[person.user.username, page[0]] = queries(lambda p=person, at=page, m=mark: p.get(*at, pick=m))
    return found


def test_query_counts_do_not_grow_with_characters_things_shops_or_history(gm, player, market):
    kit = heroes.made(player).inventory
    few = counts(gm, player, kit, market, 1)
    assert counts(gm, player, kit, market, 4) == few
    assert max(few.values()) < 40


def test_filling_a_basket_does_not_send_the_shelves_again(player, otto, market):
    feed = ShopFeed(Audience.of(player.member), market.pk, otto.pk)
    before = Snapshot(feed.frame())
    player.do("basket", market, customer=otto.pk, ware="torch.common")
    assert 0 < len(Snapshot(feed.frame()).since(before)) < 4000
