"""Standing orders and "Run the foes", in La Rochelle."""

from campaigns.models import Game
from tests.access import orders
from tests.support.factories import CharacterFactory
from tests.support.la_rochelle.fights import Scene

GAME = Game.LA_ROCHELLE
TABLE = orders.table_for({"block": "shield", "first": "head", "miss": "counter"})
MORE = {}
ONLY = {"character_orders": ("block",), "fight_orders": ("when",)}


def furnish(gm, owner, bystander):
    hero, scene = CharacterFactory(campaign=gm.member.campaign, owner=owner.user), Scene.new(gm)
    scene.bring(hero, at=(4, 4))
    (henri,) = scene.add("Henri", at=(5, 4), weapon="sword")
    return orders.world_of(hero, scene.start("foes"), henri)
