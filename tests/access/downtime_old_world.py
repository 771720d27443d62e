"""The GM's screen, treatment, the roster and the aftermath, in Old World."""

from campaigns.models import Game
from combat.old_world.rules import commands
from combat.services import encounters
from combat.services.playing import play
from tests.access.downtime import IN_BOTH
from tests.access.kinds import PLAYERS, posted
from tests.support.old_world.characters import made, set_body

GAME = Game.OLD_WORLD
TABLE = IN_BOTH | {"treat": posted(PLAYERS, lambda world: {"way": "iron", "healer": world["character_id"]})}
MORE = {"treat": {"target": "", "die": ""}}
ONLY = dict.fromkeys(IN_BOTH, ())


def furnish(gm, owner, bystander):
    hero, encounter = made(owner), encounters.create(gm.member, "A brawl")
    encounters.add_characters(gm.member, encounter, [hero.pk], "players")
    play(gm.member, encounter, commands.Start(do="start"))
    play(gm.member, encounter, commands.EndFight(do="end_fight"))
    set_body(hero, lost=1)
    return {
        "campaign_id": hero.campaign_id,
        "character_id": hero.pk,
        "encounter_id": encounter.pk,
        "taker": bystander.member.pk,
    }
