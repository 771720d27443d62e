import pytest

from campaigns.models import Game
from economy.old_world.services import shops
from economy.rules.load import Bearer
from economy.rules.shops import TRADES
from tests.support.factories import CampaignFactory
from tests.support.old_world.party import inventory_of


@pytest.fixture
def old_world(database):
    return CampaignFactory(game=Game.OLD_WORLD)


@pytest.fixture
def bearers(monkeypatch):
    """Stands in for the sheets, by the id of an inventory."""
    known = {}
    monkeypatch.setattr(
        "sheets.extension.EXTENSION.bearers", lambda ids: {key: known[key] for key in ids if key in known}
    )
    return known


@pytest.fixture
def otto(player, bearers):
    inventory = inventory_of(player, "Otto", "backpack", "purse", "blanket", ("torch", 4), "leather-jack", gold=30)
    bearers[inventory.pk] = Bearer(limit=300, movement=4)
    return inventory


@pytest.fixture
def ulla(other_player):
    return inventory_of(other_player, "Ulla", "purse", gold=1)


@pytest.fixture
def market(gm):
    shop = shops.create_shop(gm.member, "Market", TRADES["market"][1])
    shops.set_open(gm.member, shop.pk, is_open=True)
    return shop
