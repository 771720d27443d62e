"""Many requests at the same moment, on a real server."""

from tests.support.crowds import CROWD, at_once, check_block, check_rolls
from tests.support.server import at


def test_different_rolls_all_land_and_repeats_of_one_land_once(demo):
    check_rolls(demo)


def test_a_raise_is_bought_once(demo):
    player, sheet = at(demo, "player2", "Margot")
    statuses = at_once(player, sheet + "raise/", lambda number: {"stat": "melee", "seen": 3, "key": number})
    assert statuses == [200] + [409] * (CROWD - 1)
    assert '<dd id="points">2</dd>' in player.read(sheet)


def test_a_block_is_rolled_once(demo):
    check_block(demo)
