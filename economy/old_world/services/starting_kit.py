"""Giving a new character his trappings and coins."""

from collections.abc import Iterable
from dataclasses import dataclass

from campaigns.models import Member
from economy.models import Entry
from economy.old_world.rules.lodgings import lightened
from economy.rules.dealings import Dealing
from economy.rules.goods import Craft
from economy.rules.kit import Kit
from economy.rules.load import Bearer
from economy.rules.money import Coins
from economy.rules.packing import outfitted
from economy.rules.things import Thing
from economy.services.transaction import inventory_transaction


@dataclass(frozen=True)
class Trapping:
    key: str
    count: int = 1
    craft: Craft = "common"
    # In pennies for one, where the price list cannot say.
    worth: int | None = None


def endowed(kit: Kit, trappings: Iterable[Trapping], coins: Coins, bearer: Bearer | None = None) -> Kit:
    """Adds trappings and coins to a kit. What would overload the `bearer` is left at his lodgings."""
    things = [Thing(key=each.key, count=each.count, craft=each.craft, value=each.worth) for each in trappings]
    things += [Thing(key=coin, count=count) for coin, count in coins]
    kit = outfitted(kit, (thing for thing in things if thing.count))
    return lightened(kit, bearer) if bearer else kit


def give_starting_kit(
    member: Member, inventory_id: str, trappings: Iterable[Trapping], coins: Coins, bearer: Bearer | None = None
) -> Entry:
    with inventory_transaction(member) as kits:
        kits[inventory_id] = endowed(kits.own(inventory_id), trappings, coins, bearer)
        return kits.enter(Dealing(kind="kit"), quietly=True)
