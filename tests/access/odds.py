"""Charts of odds, and the clock's, in Old World."""

import json

from campaigns.models import Game
from tests.access.kinds import GMS, PLAYERS, Access
from tests.support.old_world.characters import made
from tests.support.old_world.fights import Ambush

GAME = Game.OLD_WORLD


def table_for(do):
    def blow(world):
        return {"chart": json.dumps([{"do": do, "by": world["character_id"], "target": world["fighter_id"]}])}

    return {
        "odds_chart": Access(PLAYERS, fields=blow),
        "clock_odds": Access(GMS, fields={"count": "3", "unit": "days"}),
    }


def world_of(hero, scene, foe):
    return {"campaign_id": hero.campaign_id, "character_id": hero.pk, "encounter_id": scene.pk, "fighter_id": foe}


TABLE = table_for("attack")
MORE = {"odds_chart": {"modifier": "", "tick": "", "location": "", "blow_on": ""}}
ONLY = {}


def furnish(gm, owner, bystander):
    hero, scene = made(owner), Ambush.new(gm)
    scene.bring(hero, at=(4, 4))
    (orc,) = scene.add("Orc", kind="orc", at=(5, 4))
    return world_of(hero, scene.start(), orc)
