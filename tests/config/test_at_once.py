"""Many requests at the same moment, on a real server."""

import html
import re
from concurrent.futures import ThreadPoolExecutor
from urllib.error import HTTPError

import pytest

from tests.support.server import Server, Visitor

CROWD = 12


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("demo"), "--demo") as server:
        yield server
    assert "Traceback" not in server.output


def at(server, name, link):
    """Signs in, and gives the address that a link on the home page leads to."""
    visitor = Visitor(server)
    return visitor, re.search(rf'href="([^"]+)">{link}', visitor.sign_in(name))[1]


def at_once(visitor, path, fields_of):
    def status(number):
        try:
            with visitor.open(path, fields_of(number), **{"HX-Request": "true", "X-CSRFToken": visitor.csrf}) as reply:
                return reply.status
        except HTTPError as error:
            return error.code

    with ThreadPoolExecutor(CROWD) as pool:
        return sorted(pool.map(status, range(CROWD)))


def test_different_rolls_all_land_and_repeats_of_one_land_once(demo):
    player, campaign = at(demo, "player1", "The Siege")
    assert at_once(player, campaign + "post/", lambda number: {"formula": "3d7", "key": number}) == [200] * CROWD
    assert at_once(player, campaign + "post/", lambda _: {"formula": "3d9", "key": "same"}) == [200] * CROWD
    log = player.read(campaign + "log/")
    assert (log.count("3d7 →"), log.count("3d9 →")) == (CROWD, 1)


def test_a_raise_is_bought_once(demo):
    player, sheet = at(demo, "player2", "Margot")
    statuses = at_once(player, sheet + "raise/", lambda number: {"stat": "melee", "seen": 3, "key": number})
    assert statuses == [200] + [409] * (CROWD - 1)
    assert '<dd id="points">2</dd>' in player.read(sheet)


def test_a_block_is_rolled_once(demo):
    player, duel = at(demo, "player1", "A duel")
    page = player.read(duel)
    fields = {
        "version": re.search(r'name="version" value="(\w+)"', page)[1],
        "command": html.unescape(re.search(r'value="([^"]+shield_block[^"]+)"', page)[1]),
    }
    assert at_once(player, duel + "command/", lambda number: fields | {"key": number}) == [200] + [409] * (CROWD - 1)
    assert len(re.findall("Gaston de Brissac (blocks|fails to block)", player.read(duel + "log.txt"))) == 1
