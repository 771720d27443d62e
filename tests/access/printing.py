"""Sheets for printing. Nothing is posted to them, and tests/sheets/test_paper.py has the other game."""

from campaigns.models import Game
from tests.access.kinds import MEMBERS, Access
from tests.support.factories import CharacterFactory

GAME = Game.LA_ROCHELLE
TABLE = {"print_sheet": Access(MEMBERS), "blank_sheet": Access(MEMBERS)}
MORE = {}
ONLY = {}


def furnish(gm, owner, bystander):
    character = CharacterFactory(campaign=gm.member.campaign, owner=owner.user)
    return {"campaign_id": character.campaign_id, "character_id": character.pk}
