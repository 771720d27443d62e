"""Every change to a kit is made here. A ledger entry is derived from the kits, so the two cannot disagree."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from campaigns.hooks import implementing
from campaigns.models import Member
from campaigns.services.log import record
from campaigns.services.writing import writing
from common.errors import Refusal
from common.phrases import phrase
from economy.access import require_control
from economy.games import measures_of
from economy.holdings import bearers_of, pot_id_of
from economy.hooks import InventoryHooks
from economy.models import CHANGE, DEALING, Entry, Inventory, Leg
from economy.rules.changes import change_between
from economy.rules.dealings import Dealing, Part
from economy.rules.kit import Kit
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
            tell_bearers(self.member, changed)


def tell_bearers(member: Member, inventory_ids: list[str]) -> None:
    for app in implementing(InventoryHooks):
        app.on_inventories_changed(member, inventory_ids)


@contextmanager
def inventory_transaction(member: Member, *, in_a_fight: bool = False) -> Iterator[InventoryTransaction]:
    """Locks the campaign, and commits at the end. A fight passes `in_a_fight` to skip the checks and the hooks."""
    with writing(member):
        kits = InventoryTransaction(member, in_a_fight=in_a_fight)
        yield kits
        kits.commit()
