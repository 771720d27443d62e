"""The rules reference."""

from campaigns.models import Game
from combat.models import Encounter
from tests.access.kinds import ANYBODY, MEMBERS, NEVER_SO, Access
from tests.support.la_rochelle.fights import Scene

GAME = Game.LA_ROCHELLE
ASKED = {"q": "shield"}
TABLE = {
    "rules": Access(MEMBERS, fields=ASKED),
    "encounter_rules": Access(MEMBERS, fields={"rule": "step"}),
    "watch_rules": Access(ANYBODY, NEVER_SO, ASKED),
    "game_rules": Access(ANYBODY, NEVER_SO, {"rule": "step"}),
    "table_rules": Access(ANYBODY, NEVER_SO, ASKED),
}
MORE = {}
ONLY = {}


def furnish(gm, owner, bystander):
    scene = Scene.new(gm)
    Encounter.objects.filter(pk=scene.pk).update(unseen=False, watch_token="watched")
    return {"campaign_id": gm.member.campaign_id, "encounter_id": scene.pk, "token": "watched", "game": GAME}
