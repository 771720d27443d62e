"""Every change to a kit is made here, or reversed. A ledger entry is derived from the kits, so they cannot disagree."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from django.core.exceptions import PermissionDenied

from campaigns.hooks import implementing
from campaigns.live.feeds import EVERYTHING
from campaigns.models import LogEntry, Member
from campaigns.services.log import record
from campaigns.services.writing import writing
from common.errors import Refusal
from common.phrases import joined, phrase
from economy.access import bearers_of, controls, pot_id_of, require_control
from economy.games import InventoryHooks, game_of, measures_of
from economy.models import CHANGE, DEALING, Entry, Inventory, Leg
from economy.rules.kit import Kit
from economy.rules.ledger import Dealing, Part, change_between, taken_back
from economy.rules.money import LIVRES

DEALT = "dealing"
IN_A_FIGHT = phrase("In a fight, only the GM changes a character’s things and coins.")
NO_SUCH_OWNER = phrase("There is nobody like that in this campaign.")


class InventoryTransaction:
    """Maps inventory ids to kits, which are read under the campaign's lock and saved by `commit`."""

    def __init__(self, member: Member, *, in_a_fight: bool) -> None:
        self.member, self.measures = member, measures_of(member.campaign)
        # In a game that weighs nothing, a fight reads nothing from a kit.
        self._refuses_fighters = bool(self.measures.load_rules) and not (in_a_fight or member.is_gm)
        self._in_a_fight = in_a_fight
        self._rows: dict[str, Inventory] = {}
        self._before: dict[str, Kit] = {}
        self._now: dict[str, Kit] = {}

    def __getitem__(self, inventory_id: str) -> Kit:
        if inventory_id not in self._rows:
            row = Inventory.objects.filter(campaign=self.member.campaign_id, pk=inventory_id).first()
            if row is None:
                raise Refusal(NO_SUCH_OWNER)
            self._rows[row.pk] = row
            self._before[row.pk] = self._now[row.pk] = row.kit(self.measures)
        return self._now[inventory_id]

    def __setitem__(self, inventory_id: str, kit: Kit) -> None:
        self._now[inventory_id] = kit.tidied()

    def own(self, inventory_id: str) -> Kit:
        """Returns a kit, and refuses unless the member controls it."""
        kit = self[inventory_id]
        require_control(self.member, self._rows[inventory_id])
        return kit

    def other(self, inventory_id: str, *, than: str) -> Kit:
        if inventory_id == than:
            raise Refusal(phrase("Pick somebody else."))
        return self[inventory_id]

    @property
    def pot_id(self) -> str:
        return pot_id_of(self.member.campaign_id)

    def allow_in_a_fight(self) -> None:
        self._refuses_fighters = False

    def enter(self, dealing: Dealing, *, quietly: bool = False, **fields: Any) -> Entry:
        """Writes what the kits have gained and lost into the ledger and, unless `quietly`, into the log."""
        changes = {key: change_between(self._before[key], kit) for key, kit in self._now.items()}
        # A free bath changes nothing, and is still somebody's.
        changes = {key: change for key, change in changes.items() if change} or changes
        parts = tuple(Part.of(self._rows[key].name, change, self.measures) for key, change in changes.items())
        stored = DEALING.dump(replace(dealing, parts=parts, livres=self.measures.coinage == LIVRES))
        entry = Entry.objects.create(
            campaign_id=self.member.campaign_id,
            author_id=self.member.user_id,
            author_name=self.member.user.username,
            kind=dealing.kind,
            stored=stored,
            told=None if quietly else record(self.member, DEALT, stored),
            **fields,
        )
        Leg.objects.bulk_create(
            Leg(entry=entry, inventory_id=key, pennies=change.coins.pennies, stored=CHANGE.dump(change))
            for key, change in changes.items()
        )
        return entry

    def commit(self) -> None:
        """Saves the kits that have changed, or refuses if one of them may not change."""
        changed = [key for key, kit in self._now.items() if kit != self._before[key]]
        for key, bearer in bearers_of(changed).items() if changed and self._refuses_fighters else ():
            if bearer.fighting:
                raise Refusal(
                    phrase("{who} is fighting. {rule}", who=self._now[key].owner, rule=IN_A_FIGHT), "in_a_fight"
                )
        for key in changed:
            if not (self._rows[key].active or self._in_a_fight):
                raise Refusal(
                    phrase("{who} is out of play, so those things cannot change.", who=self._now[key].owner), "retiring"
                )
            self._rows[key].keep(self._now[key])
        Inventory.objects.bulk_update([self._rows[key] for key in changed], ["stored"])
        if changed and not self._in_a_fight:
            announce_inventories(self.member, changed)


def announce_inventories(member: Member, inventory_ids: list[str]) -> None:
    for app in implementing(InventoryHooks):
        app.on_inventories_changed(member, inventory_ids)


@contextmanager
def inventory_transaction(member: Member, *, in_a_fight: bool = False) -> Iterator[InventoryTransaction]:
    """Locks the campaign, and commits at the end. A fight passes `in_a_fight` to skip the checks and the hooks."""
    with writing(member, topics=[] if in_a_fight else [EVERYTHING]):
        kits = InventoryTransaction(member, in_a_fight=in_a_fight)
        yield kits
        kits.commit()


# These belong to something else that would stay as it is: a character's making, a career.
ONLY_FOR_THE_GM = ("kit", "fee")


def is_own_slip(member: Member, entry: Entry) -> bool:
    """Says whether a player may reverse an entry: his latest, on inventories of his own, in no closed shop."""
    legs = list(entry.legs.select_related("inventory"))
    return (
        entry.author_id == member.user_id
        and not entry.reverses_id
        and entry.dealing.kind not in ONLY_FOR_THE_GM
        # Only a thing that was used up has a reason for going, and what it did would stay.
        and not (entry.dealing.kind == "discard" and entry.dealing.reason)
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
