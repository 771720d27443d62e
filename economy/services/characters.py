"""What happens to an inventory when its character is renamed, changes hands or pays a fee."""

from campaigns.models import Member
from campaigns.services.writing import writing
from common.phrases import Name
from economy.models import Entry, Inventory
from economy.old_world.services.starting_kit import Trapping as Trapping
from economy.old_world.services.starting_kit import endowed as endowed
from economy.old_world.services.starting_kit import give_starting_kit as give_starting_kit
from economy.rules.dealings import Dealing
from economy.rules.money import Coins
from economy.rules.purse import paid
from economy.services.ledger import undo_if_standing
from economy.services.transaction import inventory_transaction


def rename(member: Member, inventory_id: str, name: str) -> None:
    with writing(member) as campaign:
        Inventory.objects.filter(campaign=campaign, pk=inventory_id).update(name=name)


def reassign(member: Member, inventory_id: str, *, controller_id: int | None, active: bool) -> None:
    with writing(member) as campaign:
        Inventory.objects.filter(campaign=campaign, pk=inventory_id).update(controller=controller_id, active=active)


def pay_fee(member: Member, inventory_id: str, pennies: int, reason: Name | str) -> str:
    """Pays out of all the character's money, wherever it is, and returns the key of the ledger entry."""
    with inventory_transaction(member) as kits:
        kits[inventory_id] = paid(kits.own(inventory_id), Coins.fewest(pennies), anywhere=True)[0]
        return kits.enter(Dealing(kind="fee", reason=reason)).key


def refund_fee(member: Member, entry_key: str) -> None:
    with inventory_transaction(member) as kits:
        if entry := Entry.objects.filter(campaign=member.campaign_id, key=entry_key).first():
            undo_if_standing(kits, entry)
