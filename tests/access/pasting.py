"""Pasting a character."""

from campaigns.models import Game
from tests.access.kinds import PLAYERS, Access

GAME = Game.LA_ROCHELLE
TABLE = {"paste_character": Access(PLAYERS, PLAYERS, {"text": "Henri\nHealth: 5"})}
MORE = {"paste_character": {"accept": "Swrod\tSword", "apply": "yes"}}
ONLY = {}


def furnish(gm, owner, bystander):
    return {"campaign_id": gm.member.campaign_id}
