"""Each main page's query count, which is the same however many characters, things and entries a campaign has."""

import pytest

from campaigns.models import Game
from campaigns.services import log, rolls
from economy.rules.goods import Goods
from economy.rules.kit import Thing
from economy.services import things
from tests.bench import stage
from tests.support.people import Person, queries

# The GM's, and a player's.
PINNED = {
    Game.LA_ROCHELLE: {
        "home": (11, 11),
        "sheet": (16, 15),
        "inventory": (13, 13),
        "encounter": (22, 19),
        "campaign": (33, 21),
        "journal": (19, 19),
        "party": (20, 17),
        "treasury": (14, 14),
        "ledger": (9, 9),
        "by_post": (12, 9),
        "people": (10, 7),
    },
    Game.OLD_WORLD: {
        "home": (11, 13),
        "sheet": (19, 18),
        "inventory": (15, 15),
        "encounter": (22, 19),
        "campaign": (39, 27),
        "journal": (19, 19),
        "party": (27, 24),
        "treasury": (16, 16),
        "ledger": (9, 10),
        "by_post": (12, 9),
        "people": (10, 7),
        "advance": (20, 19),
        "career": (19, 18),
        "compendium": (7, 7),
        "shops": (8, 8),
    },
}
OF_THE_CAMPAIGN = ["campaign", "journal", "party", "treasury", "ledger", "by_post", "people"]


def counts(game, size):
    table = stage.seat(game, 1 + size)
    gm, campaign, hero = table.gm, table.gm.campaign, table.party[0]
    for number, character in enumerate(table.party * size):
        things.add(gm, character.inventory_id, Thing(own=Goods(name=f"Relic {number}")))
        log.say(table.players[0], "Onwards.")
        rolls.roll(gm, "d10")
    encounter = stage.start_fight(table, fighters=10 + 2 * size)
    pages = [("home",), ("sheet", hero), ("inventory", hero.inventory_id), ("encounter", encounter)]
    pages += [(name, campaign) for name in OF_THE_CAMPAIGN]
    if campaign.game == Game.OLD_WORLD:
        pages += [("advance", hero), ("career", hero), ("compendium", campaign), ("shops", campaign)]
    people = [Person(member.user, member) for member in (gm, table.players[0])]
    return {page[0]: tuple(queries(lambda one=one, at=page: one.get(*at)) for one in people) for page in pages}


@pytest.mark.parametrize("game", PINNED)
def test_the_main_pages_ask_as_often_as_is_pinned_whatever_the_size(database, game, monkeypatch):
    # Or it would depend on the dice whether the last step needs an earlier one to be unpacked.
    monkeypatch.setattr("combat.packing.WORTH_IT", 0)
    assert counts(game, 1) == PINNED[game]
    assert counts(game, 3) == PINNED[game]
