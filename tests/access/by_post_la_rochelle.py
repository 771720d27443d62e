"""The same URLs, where what is awaited is a turn."""

from campaigns.models import Game
from tests.access import by_post
from tests.support.factories import CharacterFactory
from tests.support.la_rochelle.fights import Scene

GAME = Game.LA_ROCHELLE
TABLE = by_post.TABLE
MORE = {}
# The forms are the same in both games.
ONLY = dict.fromkeys(TABLE, ())


def furnish(gm, owner, bystander):
    scene = Scene.new(gm)
    scene.bring(CharacterFactory(campaign=gm.member.campaign, owner=bystander.user))
    scene.add("Henri")
    scene.start()
    return by_post.with_a_chat(gm)
