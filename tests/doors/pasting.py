"""Pasting a character."""

from campaigns.models import Game
from tests.doors.kinds import PLAYERS, Door

GAME = Game.LA_ROCHELLE
TABLE = {"paste_character": Door(PLAYERS, PLAYERS, {"text": "Henri\nHealth: 5"})}
MORE = {"paste_character": {"accept": "Swrod\tSword", "apply": "yes"}}
ONLY = {}


def furnish(gm, owner, bystander):
    return {"campaign_id": gm.member.campaign_id}
