"""Who may use an inventory or a shop. Every member reads every inventory, and those who control it change it."""

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from campaigns.access import member_of
from campaigns.models import Member, Role
from economy.models import Inventory, Shop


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
