"""Reading inventories and shops, and who may change them. Every member reads every inventory."""

from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass

from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from campaigns.access import member_of
from campaigns.hooks import implementing
from campaigns.models import Campaign, Member, Role
from economy.games import InventoryHooks, measures_of
from economy.models import Inventory, Shop
from economy.rules.goods import Catalogue, Craft
from economy.rules.kit import Kit
from economy.rules.load import Bearer


def controls(member: Member, inventory: Inventory) -> bool:
    """Says whether the member may change the inventory: a GM any, and a player his own and the party's."""
    return inventory.campaign_id == member.campaign_id and (
        member.is_gm or (member.role == Role.PLAYER and (inventory.party or inventory.controller_id == member.user_id))
    )


def require_control(member: Member, inventory: Inventory) -> Member:
    if not controls(member, inventory):
        raise PermissionDenied
    return member


def inventory_for(request: HttpRequest, inventory_id: str) -> tuple[Member, Inventory]:
    inventory = get_object_or_404(Inventory, pk=inventory_id)
    return member_of(request, inventory.campaign_id), inventory


def own_inventory_for(request: HttpRequest, inventory_id: str) -> tuple[Member, Inventory]:
    member, inventory = inventory_for(request, inventory_id)
    return require_control(member, inventory), inventory


def shop_for(request: HttpRequest, shop_id: str) -> tuple[Member, Shop]:
    shop = get_object_or_404(Shop, pk=shop_id, removed=False)
    member = member_of(request, shop.campaign_id)
    if not (shop.open or member.is_gm):
        raise Http404
    return member, shop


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
