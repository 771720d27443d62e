"""Many requests at the same moment. The checks are made on a lone server with the demo, and on one with workers."""

import html
import re
from concurrent.futures import ThreadPoolExecutor
from urllib.error import HTTPError

from tests.support.server import at

CROWD = 12


def at_once(visitor, path, fields_of):
    def status(number):
        try:
            with visitor.open(path, fields_of(number), **{"HX-Request": "true", "X-CSRFToken": visitor.csrf}) as reply:
                return reply.status
        except HTTPError as error:
            return error.code

    with ThreadPoolExecutor(CROWD) as pool:
        return sorted(pool.map(status, range(CROWD)))


def link(page, text):
    return re.search(rf'href="([^"?]+)[^"]*">{text}', page)[1]


def worth(visitor, kit):
    return re.search(r'id="worth"[^>]*>([^<]+)', visitor.read(kit))[1]


def check_rolls(server):
    player, campaign = at(server, "player1", "The Siege")
    assert at_once(player, campaign + "post/", lambda number: {"formula": "3d7", "key": number}) == [200] * CROWD
    assert at_once(player, campaign + "post/", lambda _: {"formula": "3d9", "key": "same"}) == [200] * CROWD
    log = player.read(campaign + "log/")
    assert (log.count("3d7 →"), log.count("3d9 →")) == (CROWD, 1)


def check_block(server):
    player, duel = at(server, "player1", "A duel")
    page = player.read(duel)
    fields = {
        "version": re.search(r'name="version" value="(\w+)"', page)[1],
        "command": html.unescape(re.search(r'value="([^"]+shield_block[^"]+)"', page)[1]),
    }
    assert at_once(player, duel + "command/", lambda number: fields | {"key": number}) == [200] + [409] * (CROWD - 1)
    assert len(re.findall("Gaston de Brissac (blocks|fails to block)", player.read(duel + "log.txt"))) == 1


def check_small_payments(server):
    player, campaign = at(server, "player1", "The Road to Grünwald")
    kit = link(player.read(campaign + "treasury/"), "Greta")
    crowns, _mark, rest = worth(player, kit).partition(" gc ")
    statuses = at_once(player, kit + "pay/", lambda number: {"amount": "2 gc", "key": number})
    assert (statuses.count(200), worth(player, kit)) == (int(crowns) // 2, "1 gc " * (int(crowns) % 2) + rest)
    assert statuses.count(409) > 0
