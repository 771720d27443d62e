import pytest

from campaigns.models import Game
from campaigns.old_world.rules import OldWorldRules
from tests.support.factories import CampaignFactory
from tests.support.old_world.characters import made


@pytest.fixture
def campaign(database):
    return CampaignFactory(game=Game.OLD_WORLD, house_rules=OldWorldRules(typed_dice=True))


@pytest.fixture
def greta(player):
    """A soldier with 30 in everything but WS 35, Wounds 11, Fate 3, and leather all over."""
    return made(player)


@pytest.fixture
def ilvarin(other_player):
    """An elf wizard with Magic 1, Intelligence and Will Power 35, Wounds 10 and Fate 2."""
    return made(
        other_player, "Ilvarin", "elf", "apprentice-wizard", picks={"career-apprentice-wizard-advance": "magic"}
    )
