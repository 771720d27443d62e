"""Reading inventories, for the apps above this one."""

from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass

from django.db.models import Q, QuerySet

from campaigns.hooks import implementing
from campaigns.models import Campaign
from economy.games import measures_of
from economy.hooks import InventoryHooks
from economy.models import Inventory
from economy.rules.goods import Catalogue, Craft
from economy.rules.kit import Kit
from economy.rules.load import Bearer


@dataclass(frozen=True)
class Owned:
    """Counts of all that somebody owns, wherever it is. Things that are not in the price list are left out."""

    counts: Mapping[tuple[str, Craft], int]
    pennies: int
    goods: Catalogue


def in_play(campaign_id: str) -> QuerySet[Inventory]:
    return Inventory.objects.filter(campaign=campaign_id, active=True)


def pot_id_of(campaign_id: str) -> str:
    """Returns the id of the party's inventory."""
    return Inventory.objects.values_list("pk", flat=True).get(campaign=campaign_id, party=True)


def kits_of(campaign: Campaign, inventory_ids: Collection[str]) -> dict[str, Kit]:
    measures = measures_of(campaign)
    return {row.pk: row.kit(measures) for row in Inventory.objects.filter(campaign=campaign, pk__in=inventory_ids)}


def kits_and_pot(campaign: Campaign, inventory_ids: Collection[str]) -> dict[str, Kit]:
    measures, wanted = measures_of(campaign), Q(party=True) | Q(pk__in=inventory_ids)
    return {row.pk: row.kit(measures) for row in Inventory.objects.filter(wanted, campaign=campaign)}


def bearers_of(inventory_ids: Collection[str]) -> dict[str, Bearer]:
    return {key: bearer for app in implementing(InventoryHooks) for key, bearer in app.bearers(inventory_ids).items()}


def owned_in(kit: Kit) -> Owned:
    counts = Counter[tuple[str, Craft]]()
    for thing in (each for each in kit.things if each.key in kit.measures.goods):
        counts[thing.key, thing.craft] += thing.count
    return Owned(counts, kit.coins.pennies, kit.measures.goods)
