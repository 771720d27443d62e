"""Importing catalogues, and downloading them."""

from campaigns.models import Game
from tests.doors.kinds import GMS, MEMBERS, Door

GAME = Game.LA_ROCHELLE
TABLE = {
    "import": Door(GMS, GMS, {"text": "name,damage\nFalchion,3"}),
    "import_template": Door(GMS),
    "spreadsheet": Door(MEMBERS),
}
MORE = {}
ONLY = {}


def furnish(gm, owner, bystander):
    return {"campaign_id": gm.member.campaign_id, "kind": "goods", "suffix": "csv"}
