"""Many requests at the same moment, on a real server."""

import re

from tests.config import test_at_once
from tests.config.test_at_once import CROWD, at, at_once

demo = test_at_once.demo


def link(page, text):
    return re.search(rf'href="([^"?]+)[^"]*">{text}', page)[1]


def worth(visitor, kit):
    return re.search(r'id="worth"[^>]*>([^<]+)', visitor.read(kit))[1]


def test_two_payments_at_once_cannot_spend_one_coin_twice(demo):
    player, campaign = at(demo, "player2", "The Road to Grünwald")
    kit = link(player.read(campaign + "treasury/"), "Ilvarin")
    everything = worth(player, kit)
    statuses = at_once(player, kit + "pay/", lambda number: {"amount": everything, "key": number})
    assert (statuses, worth(player, kit)) == ([200] + [409] * (CROWD - 1), "0 p")


def test_a_crowd_of_small_payments_gets_as_far_as_the_money_goes(demo):
    player, campaign = at(demo, "player1", "The Road to Grünwald")
    kit = link(player.read(campaign + "treasury/"), "Greta")
    crowns, _mark, rest = worth(player, kit).partition(" gc ")
    statuses = at_once(player, kit + "pay/", lambda number: {"amount": "2 gc", "key": number})
    assert (statuses.count(200), worth(player, kit)) == (int(crowns) // 2, "1 gc " * (int(crowns) % 2) + rest)
    assert statuses.count(409) > 0


def test_the_pot_is_split_once(demo):
    player, campaign = at(demo, "player1", "The Road to Grünwald")
    durgan = link(player.read(campaign + "treasury/"), "Durgan").split("/")[-2]
    statuses = at_once(player, campaign + "treasury/split/", lambda number: {"among": durgan, "key": number})
    assert (statuses, worth(player, campaign + "treasury/")) == ([200] + [409] * (CROWD - 1), "0 p")
