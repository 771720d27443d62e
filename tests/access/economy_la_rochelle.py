"""Purses, kits and the ledger in a La Rochelle campaign, which has no price list."""

from campaigns.models import Game
from economy.rules.goods import Goods, Holds
from economy.rules.kit import Thing
from economy.services import things
from tests.access import economy
from tests.support.old_world.party import find, inventory_of

GAME = Game.LA_ROCHELLE
TABLE = economy.IN_BOTH_GAMES
MORE = {}
# The Old World's table tries odd input on the same views.
ONLY = dict.fromkeys(TABLE, ()) | {"pay": ("amount",), "add_thing": ("name", "nature")}


def furnish(gm, owner, bystander):
    inventory = inventory_of(owner, "Gaston")
    satchel = Goods(name="Satchel", wearable=True, holds=Holds())
    for goods, count in ((satchel, 1), (Goods(name="Candle"), 5), (Goods(name="Lute"), 1)):
        things.add(owner.member, inventory.pk, Thing(own=goods, count=count))
    world = economy.arranged(gm, owner, bystander, inventory, "Candle", "Lute")
    return world | {"thing_id": find(inventory, "Satchel").id}
