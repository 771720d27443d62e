"""Charts of odds, and the clock's, in La Rochelle."""

from campaigns.models import Game
from tests.access import odds
from tests.support.factories import CharacterFactory
from tests.support.la_rochelle.fights import Scene

GAME = Game.LA_ROCHELLE
TABLE = odds.table_for("lunge")
MORE = {"odds_chart": {"modifier": "", "tick": ""}}
ONLY = {}


def furnish(gm, owner, bystander):
    hero, scene = CharacterFactory(campaign=gm.member.campaign, owner=owner.user), Scene.new(gm)
    scene.bring(hero, at=(4, 4))
    (henri,) = scene.add("Henri", at=(5, 4), weapon="sword")
    return odds.world_of(hero, scene.start(), henri)
