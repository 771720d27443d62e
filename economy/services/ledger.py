"""Reversing a ledger entry."""

from dataclasses import replace

from django.core.exceptions import PermissionDenied

from campaigns.hooks import implementing
from campaigns.models import LogEntry, Member
from common.errors import Refusal
from common.phrases import joined, phrase
from economy.access import controls
from economy.games import game_of
from economy.hooks import InventoryHooks
from economy.models import Entry, Leg
from economy.rules.changes import taken_back
from economy.services.transaction import InventoryTransaction, inventory_transaction

# These belong to something else that would stay as it is: a character's making, a career.
ONLY_FOR_THE_GM = ("kit", "fee")


def is_own_slip(member: Member, entry: Entry) -> bool:
    """Says whether a player may reverse an entry: his latest, on inventories of his own, in no closed shop."""
    legs = list(entry.legs.select_related("inventory"))
    return (
        entry.author_id == member.user_id
        and not entry.reverses_id
        and entry.dealing.kind not in ONLY_FOR_THE_GM
        and (entry.shop.open if entry.shop else not entry.dealing.shop)
        and all(controls(member, leg.inventory) for leg in legs)
        and not Leg.objects.filter(inventory__in=[leg.inventory_id for leg in legs], entry__gt=entry.pk).exists()
    )


def undo(kits: InventoryTransaction, entry: Entry) -> Entry:
    """Reverses an entry and returns the reversal. Reversing a reversal does the thing again."""
    if Entry.objects.filter(reverses=entry).exists():
        raise Refusal(phrase("That has been reversed already."), "ledger")
    try:
        for app in implementing(InventoryHooks) if entry.dealing.reversal else ():
            app.check_reinstatement(entry.original)
        for leg in entry.legs.order_by("id"):
            kits[leg.inventory_id] = taken_back(kits[leg.inventory_id], leg.change)
        lots = game_of(kits.member.campaign).reverse_trade(entry, kits.measures)
    except Refusal as refusal:
        raise Refusal(joined([phrase("That can no longer be reversed."), refusal.reason], " "), "ledger") from refusal
    if entry.told_id:
        LogEntry.objects.filter(pk=entry.told_id).update(undone=True)
    dealing = replace(entry.dealing, reversal=not entry.dealing.reversal)
    return kits.enter(dealing, reverses=entry, shop=entry.shop, stored_lots=lots)


def undo_if_standing(kits: InventoryTransaction, entry: Entry) -> None:
    """Reverses an entry, unless the GM has reversed it already."""
    if not (latest := entry.latest_in_chain).dealing.reversal:
        undo(kits, latest)


def reverse(member: Member, entry: Entry) -> Entry:
    if entry.campaign_id != member.campaign_id or not (member.is_gm or entry.author_id == member.user_id):
        raise PermissionDenied
    with inventory_transaction(member) as kits:
        entry = Entry.objects.select_related("shop").get(pk=entry.pk)
        if not (member.is_gm or is_own_slip(member, entry)):
            raise Refusal(phrase("Only the GM can reverse that now."), "ledger")
        return undo(kits, entry)
