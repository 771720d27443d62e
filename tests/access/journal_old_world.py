"""The journal's URLs are the same in both games."""

from campaigns.models import Game
from tests.access import journal
from tests.support.old_world.characters import made
from tests.support.old_world.fights import Ambush

GAME = Game.OLD_WORLD
TABLE = journal.TABLE
MORE = {}
# La Rochelle's table tries odd input on the same views.
ONLY = dict.fromkeys(TABLE, ())


def furnish(gm, owner, bystander):
    hero, scene = made(owner), Ambush.new(gm)
    scene.bring(hero)
    scene.add("Goblin")
    return journal.said_and_handed_out(gm, owner) | {"character_id": hero.pk, "encounter_id": scene.start().pk}
