"""Standing orders and "Run the foes", in Old World."""

from campaigns.models import Game
from combat.services.auto_play import one
from tests.access.kinds import GMS, PLAYERS, Access, posted
from tests.support.old_world.characters import made
from tests.support.old_world.fights import Ambush

GAME = Game.OLD_WORLD


def table_for(clauses):
    clauses = clauses | {"conduct": "hold", "when": "answer"}
    return {
        "character_orders": Access(PLAYERS, PLAYERS, clauses),
        "fight_orders": Access(PLAYERS, PLAYERS, lambda world: clauses | {"subject": one(world["character_id"])}),
        "run_foes": posted(GMS),
        "play_for": posted(GMS),
    }


def world_of(hero, scene, foe):
    return {"character_id": hero.pk, "encounter_id": scene.pk, "fighter_id": foe}


TABLE = table_for({"defence": "parry", "fortune": "never", "fate": "ask"})
MORE = {"run_foes": {"version": ""}, "play_for": {"version": ""}}
ONLY = {"character_orders": ("fortune",), "fight_orders": ("subject",)}


def furnish(gm, owner, bystander):
    hero, scene = made(owner), Ambush.new(gm)
    scene.bring(hero, at=(4, 4))
    (orc,) = scene.add("Orc", kind="orc", at=(5, 4))
    return world_of(hero, scene.start("Orc"), orc)
