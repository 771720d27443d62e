"""An Old World campaign with its party. A module imports these in place of the La Rochelle ones."""

import pytest

from campaigns.models import Game
from tests.support.factories import CampaignFactory
from tests.support.old_world.characters import made, set_rules
from tests.support.old_world.fights import Ambush


@pytest.fixture
def campaign(database):
    campaign = CampaignFactory(game=Game.OLD_WORLD)
    set_rules(campaign, typed_dice=True)
    campaign.refresh_from_db()
    return campaign


@pytest.fixture
def greta(player):
    """A soldier with 30s, Wounds 11, and Fate and Fortune 3."""
    return made(player)


@pytest.fixture
def ilvarin(other_player):
    return made(
        other_player, "Ilvarin", "elf", "apprentice-wizard", picks={"career-apprentice-wizard-advance": "magic"}
    )


@pytest.fixture
def scene(gm):
    return Ambush.new(gm)


@pytest.fixture
def melee(scene, greta):
    """It is Greta's turn. An orc with no shield stands next to her."""
    scene.bring(greta, at=(4, 4))
    scene.add("Orc", kind="orc", at=(5, 4), off_hand=None)
    return scene.start()
