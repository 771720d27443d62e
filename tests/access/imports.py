"""Importing catalogues, and downloading them."""

from campaigns.models import Game
from tests.access.kinds import GMS, MEMBERS, Access

GAME = Game.LA_ROCHELLE
TABLE = {
    "import": Access(GMS, GMS, {"text": "name,damage\nFalchion,3"}),
    "import_template": Access(GMS),
    "spreadsheet": Access(MEMBERS),
}
MORE = {}
ONLY = {}


def furnish(gm, owner, bystander):
    return {"campaign_id": gm.member.campaign_id, "kind": "goods", "suffix": "csv"}
