"""Sheets for printing. Nothing is posted to them, and tests/sheets/test_paper.py has the other game."""

from campaigns.models import Game
from tests.doors.kinds import MEMBERS, Door
from tests.support.factories import CharacterFactory

GAME = Game.LA_ROCHELLE
TABLE = {"print_sheet": Door(MEMBERS), "blank_sheet": Door(MEMBERS)}
MORE = {}
ONLY = {}


def furnish(gm, owner, bystander):
    character = CharacterFactory(campaign=gm.member.campaign, owner=owner.user)
    return {"campaign_id": character.campaign_id, "character_id": character.pk}
