"""Animals regain a Wound a day, and lose it again if the clock is turned back."""

from collections.abc import Collection

from django.db.models import Q

from campaigns.models import Campaign, Member
from economy.games import measures_of
from economy.models import CONTENTS, Inventory
from economy.rules.animals import hurt, mount_hurt
from economy.services.transaction import inventory_transaction

# Wounds regained, by the id of the inventory and then of the animal.
Mended = dict[str, dict[str, int]]


def mend(gm: Member, inventory_ids: Collection[str], days: int) -> Mended:
    """Lets days pass for the animals in these inventories and in the party's, wherever they were left."""
    rows = gm.campaign.inventories.filter(Q(party=True) | Q(pk__in=inventory_ids)).exclude(stored={})
    mended = {
        row.pk: wounds
        for row in rows
        if (wounds := {it.id: min(days, it.wounds_lost) for it in CONTENTS.load(row.stored).things if it.wounds_lost})
    }
    _apply(gm, mended, -1)
    return mended


def unmend(gm: Member, mended: Mended) -> None:
    _apply(gm, mended, 1)


def _apply(gm: Member, mended: Mended, sign: int) -> None:
    if not mended:
        return
    with inventory_transaction(gm) as kits:
        for inventory_id, animals in mended.items():
            for thing_id, wounds in animals.items():
                kits[inventory_id] = hurt(kits[inventory_id], thing_id, sign * wounds)


def hurt_mount(campaign: Campaign, inventory_id: str, wounds: int) -> None:
    """Gives a kit's mount the Wounds that older data kept on its rider. The caller holds the lock."""
    for row in Inventory.objects.filter(campaign=campaign, pk=inventory_id):
        row.keep(mount_hurt(row.kit(measures_of(campaign)), wounds))
        row.save(update_fields=["stored"])
