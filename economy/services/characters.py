"""What a character's making and career do to his inventory."""

from collections.abc import Iterable
from dataclasses import dataclass

from campaigns.models import Member
from campaigns.services.writing import writing
from common.phrases import Name
from economy.models import Entry, Inventory
from economy.old_world.rules.burden import Bearer
from economy.old_world.rules.lodgings import lightened
from economy.rules.dealings import Dealing
from economy.rules.goods import Craft
from economy.rules.kit import Kit
from economy.rules.money import Coins
from economy.rules.packing import outfitted
from economy.rules.purse import paid
from economy.rules.things import Thing
from economy.services.ledger import undo_if_standing
from economy.services.transaction import inventory_transaction


@dataclass(frozen=True)
class Trapping:
    key: str
    count: int = 1
    craft: Craft = "common"
    # In pennies for one, where the price list cannot say.
    worth: int | None = None


def rename(member: Member, inventory_id: str, name: str) -> None:
    with writing(member) as campaign:
        Inventory.objects.filter(campaign=campaign, pk=inventory_id).update(name=name)


def reassign(member: Member, inventory_id: str, *, controller_id: int | None, active: bool) -> None:
    with writing(member) as campaign:
        Inventory.objects.filter(campaign=campaign, pk=inventory_id).update(controller=controller_id, active=active)


def endowed(kit: Kit, trappings: Iterable[Trapping], coins: Coins, bearer: Bearer | None = None) -> Kit:
    """What would overload a `bearer` is left at his lodgings."""
    things = [Thing(key=each.key, count=each.count, craft=each.craft, value=each.worth) for each in trappings]
    things += [Thing(key=coin, count=count) for coin, count in coins]
    kit = outfitted(kit, (thing for thing in things if thing.count))
    return lightened(kit, bearer) if bearer else kit


def give_starting_kit(
    member: Member, inventory_id: str, trappings: Iterable[Trapping], coins: Coins, bearer: Bearer | None = None
) -> Entry:
    with inventory_transaction(member) as desk:
        desk[inventory_id] = endowed(desk.own(inventory_id), trappings, coins, bearer)
        return desk.enter(Dealing(kind="kit"), quietly=True)


def pay_fee(member: Member, inventory_id: str, pennies: int, reason: Name | str) -> str:
    """Out of all that he owns, wherever it is. Gives the key of the ledger's row."""
    with inventory_transaction(member) as desk:
        desk[inventory_id] = paid(desk.own(inventory_id), Coins.fewest(pennies), anywhere=True)[0]
        return desk.enter(Dealing(kind="fee", reason=reason)).key


def refund_fee(member: Member, entry_key: str) -> None:
    with inventory_transaction(member) as desk:
        if entry := Entry.objects.filter(campaign=member.campaign_id, key=entry_key).first():
            undo_if_standing(desk, entry)
