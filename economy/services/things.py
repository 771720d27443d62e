"""Moving, handing over and looking after things. Only what changes owners, or costs money, enters the ledger."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from campaigns.access import require_gm
from campaigns.models import Member
from common.errors import Refusal
from common.phrases import phrase
from economy.models import Entry
from economy.rules import item_placement, load, packing, picking
from economy.rules.animals import hurt
from economy.rules.kit import Kit, Thing
from economy.rules.ledger import Dealing
from economy.rules.money import Coins
from economy.rules.purse import paid
from economy.services.transaction import inventory_transaction

Marks = Sequence[str]
# What a thing is worth, holds or has suffered is the GM's to say.
FOR_THE_GM = {"value", "size", "damage", "wounds_lost"}


def _rearrange(member: Member, inventory_id: str, change: Callable[[Kit], Kit]) -> Kit:
    with inventory_transaction(member) as kits:
        kits[inventory_id] = change(kits.own(inventory_id))
        return kits[inventory_id]


def move(
    member: Member, inventory_id: str, marks: Marks, to: str, count: int | None = None, *, overrule: bool = False
) -> Kit:
    return _rearrange(
        require_gm(member) if overrule else member,
        inventory_id,
        lambda kit: picking.moved(kit, picking.picked(kit, marks), to, count, overrule=overrule),
    )


def leave(member: Member, inventory_id: str, marks: Marks, place_name: str, count: int | None = None) -> Kit:
    def left(kit: Kit) -> Kit:
        kit, place = packing.place_named(kit, place_name)
        return picking.moved(kit, picking.picked(kit, marks), place.id, count)

    return _rearrange(member, inventory_id, left)


def take_up(member: Member, inventory_id: str, place_id: str) -> Kit:
    return _rearrange(member, inventory_id, lambda kit: packing.taken_up(kit, place_id))


def pack(member: Member, inventory_id: str) -> Kit:
    return _rearrange(member, inventory_id, packing.packed)


def drop_pack(member: Member, inventory_id: str) -> Kit:
    with inventory_transaction(member) as kits:
        kits.allow_in_a_fight()
        kits[inventory_id] = packing.pack_dropped(kits.own(inventory_id))
        return kits[inventory_id]


def split(member: Member, inventory_id: str, marks: Marks, count: int | None) -> Kit:
    def halves(kit: Kit) -> Kit:
        stack, *others = picking.picked(kit, marks)
        if others or count is None or count == stack.count:
            raise Refusal(phrase("Pick one stack, and say how many to split off: fewer than all of it."))
        return item_placement.split(kit, stack, count)[0]

    return _rearrange(member, inventory_id, halves)


def merge(member: Member, inventory_id: str, marks: Marks) -> Kit:
    return _rearrange(member, inventory_id, lambda kit: item_placement.merged(kit, picking.picked(kit, marks)))


def describe(member: Member, inventory_id: str, thing_id: str, **changes: Any) -> Kit:
    def described(kit: Kit) -> Kit:
        # No Wounds are added, but an animal that now has none loses its rider.
        return hurt(kit.changed(replace(kit.item(thing_id), **changes)), thing_id, 0)

    return _rearrange(require_gm(member) if FOR_THE_GM & changes.keys() else member, inventory_id, described)


def hand_over(
    member: Member, inventory_id: str, marks: Marks, taker_id: str, count: int | None = None, into: str = ""
) -> Entry:
    """Gives things to another inventory. Only a member who controls that one may say what they go `into`."""
    with inventory_transaction(member) as kits:
        giver, taker = kits.own(inventory_id), kits.other(taker_id, than=inventory_id)
        if into:
            kits.own(taker_id)
        things = picking.picked(giver, marks)
        kits[inventory_id], kits[taker_id] = picking.handed_over(giver, taker, things, count, into)
        return kits.enter(Dealing(kind="give"))


def add(member: Member, inventory_id: str, thing: Thing, reason: str = "") -> Entry:
    with inventory_transaction(member) as kits:
        kit = kits.own(inventory_id)
        if not thing.own:
            goods = kit.measures.goods.get(thing.key)
            secret = thing.key in kit.measures.withdrawn and not member.is_gm
            if not goods or goods.is_service or secret:
                raise Refusal(phrase("The price list has no such thing."))
        kits[inventory_id] = packing.received(kit, [[thing]])
        return kits.enter(Dealing(kind="add", reason=reason))


def discard(member: Member, inventory_id: str, marks: Marks, count: int | None = None) -> Entry:
    with inventory_transaction(member) as kits:
        kit = kits.own(inventory_id)
        kits[inventory_id] = picking.parted_with(kit, picking.picked(kit, marks), count)
        return kits.enter(Dealing(kind="discard"))


def repair(member: Member, inventory_id: str, thing_id: str, cost: Coins) -> Entry:
    with inventory_transaction(member) as kits:
        kit = kits.own(inventory_id)
        kits[inventory_id] = paid(load.repaired(kit, kit.item(thing_id)), cost)[0]
        return kits.enter(Dealing(kind="repair"))
