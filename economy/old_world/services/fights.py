"""Damage to armour. The caller has checked who may act, and keeps its own log and its own undo."""

from campaigns.models import Member
from economy.old_world.rules import wearing
from economy.rules.armour import Location
from economy.services.transaction import inventory_transaction


def damage_armour(member: Member, inventory_id: str, location: Location, points: int) -> None:
    """Takes points off the armour on a location. Negative points give them back."""
    with inventory_transaction(member, in_a_fight=True) as kits:
        for _point in range(abs(points)):
            kits[inventory_id] = (wearing.dented if points > 0 else wearing.undented)(kits[inventory_id], location)
