"""A fight's writes to a kit. The fight has checked who may act, and keeps its own log and its own undo."""

from campaigns.models import Member
from economy.old_world.rules import fight_wear, wearing
from economy.rules.armour import Location
from economy.services.transaction import inventory_transaction


def set_hands(member: Member, inventory_id: str, main: str | None, off: str | None) -> None:
    with inventory_transaction(member, in_a_fight=True) as kits:
        kits[inventory_id] = fight_wear.with_hands(kits[inventory_id], main, off)


def change_count(member: Member, inventory_id: str, key: str, more: int) -> None:
    """Of ammunition or any other goods by its key, or of a weapon by its arm's."""
    with inventory_transaction(member, in_a_fight=True) as kits:
        kit = kits[inventory_id]
        kits[inventory_id] = fight_wear.given_back(kit, key, more) if more > 0 else fight_wear.used_up(kit, key, -more)


def damage_armour(member: Member, inventory_id: str, location: Location, points: int) -> None:
    """Negative points take damage back."""
    with inventory_transaction(member, in_a_fight=True) as kits:
        for _point in range(abs(points)):
            kits[inventory_id] = (wearing.dented if points > 0 else wearing.undented)(kits[inventory_id], location)
