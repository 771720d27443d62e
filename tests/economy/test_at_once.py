"""Many requests at the same moment, on a real server."""

from tests.support.crowds import CROWD, at_once, check_small_payments, link, worth
from tests.support.server import at


def test_two_payments_at_once_cannot_spend_one_coin_twice(demo):
    player, campaign = at(demo, "player2", "The Road to Grünwald")
    kit = link(player.read(campaign + "treasury/"), "Ilvarin")
    everything = worth(player, kit)
    statuses = at_once(player, kit + "pay/", lambda number: {"amount": everything, "key": number})
    assert (statuses, worth(player, kit)) == ([200] + [409] * (CROWD - 1), "0 p")


def test_a_crowd_of_small_payments_gets_as_far_as_the_money_goes(demo):
    check_small_payments(demo)


def test_the_pot_is_split_once(demo):
    player, campaign = at(demo, "player1", "The Road to Grünwald")
    durgan = link(player.read(campaign + "treasury/"), "Durgan").split("/")[-2]
    statuses = at_once(player, campaign + "treasury/split/", lambda number: {"among": durgan, "key": number})
    assert (statuses, worth(player, campaign + "treasury/")) == ([200] + [409] * (CROWD - 1), "0 p")
