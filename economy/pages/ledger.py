"""The ledger as a page and as a spreadsheet, and whom the economy's live pages are rendered for."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Self

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.shortcuts import get_object_or_404
from django.template.loader import render_to_string

from campaigns.hooks import Frame
from campaigns.imports.importers import Spreadsheet
from campaigns.live.feeds import SHEET, Feed
from campaigns.models import Campaign, Member, Role
from common.phrases import Name, joined, phrase
from economy.games import coinage_of
from economy.models import Entry, Inventory, Leg
from economy.services.transaction import is_own_slip


@dataclass(frozen=True)
class Audience:
    """Members who get the same HTML: all the GMs, all the spectators, or one player."""

    campaign_id: str
    role: str
    # 0 unless it is a player.
    user_id: int

    @classmethod
    def of(cls, member: Member) -> Self:
        return cls(member.campaign_id, member.role, member.user_id if member.role == Role.PLAYER else 0)

    def as_member(self) -> Member:
        """Returns an unsaved member of this audience, with the campaign freshly loaded."""
        return Member(campaign=Campaign.objects.get(pk=self.campaign_id), role=self.role, user_id=self.user_id)


@dataclass(frozen=True)
class Page(Feed):
    topics = (SHEET,)
    audience: Audience

    @property
    def campaign_id(self) -> str:
        return self.audience.campaign_id


PAGE = 50
FOR_THE_PARTY = ("split", "wages", "upkeep")


def entries_of(campaign_id: str, inventory_id: str = "") -> QuerySet[Entry]:
    entries = Entry.objects.filter(campaign=campaign_id).order_by("-id")
    return entries.filter(legs__inventory=inventory_id) if inventory_id else entries


def latest_of(inventory: Inventory) -> QuerySet[Entry]:
    """Returns an inventory's entries, newest first. The party's include every split, wage and upkeep."""
    if not inventory.party:
        return entries_of(inventory.campaign_id, inventory.pk)
    in_the_pot = Exists(Leg.objects.filter(entry=OuterRef("pk"), inventory=inventory))
    return entries_of(inventory.campaign_id).filter(in_the_pot | Q(kind__in=FOR_THE_PARTY))


def rows_html(member: Member, entries: QuerySet[Entry], count: int, more: str = "") -> str:
    """Renders `count` entries. If `more` is given, it and the last entry's key make a link to earlier ones."""
    reversal = Exists(Entry.objects.filter(reverses=OuterRef("pk")))
    found = list(entries.select_related("shop").annotate(reversed=reversal)[: count + 1])
    rows = found[:count]
    standing = [row for row in rows if not row.reversed]
    latest = next((row for row in standing if row.author_id == member.user_id), None)
    mine = [latest] if latest and member.plays and not member.is_gm and is_own_slip(member, latest) else []
    context = {"member": member, "rows": rows, "reversible": standing if member.leads else mine}
    return render_to_string(
        "economy/dealings.html", context | {"earlier": more and found[count:] and more + rows[-1].key}
    )


@dataclass(frozen=True)
class LedgerFeed(Page):
    inventory_id: str
    # The id of the row that this page ends before.
    before: int | None = None

    def frame(self) -> Frame:
        entries = entries_of(self.campaign_id, self.inventory_id)
        entries = entries.filter(pk__lt=self.before) if self.before else entries
        return {"dealings": rows_html(self.audience.as_member(), entries, PAGE, f"?of={self.inventory_id}&before=")}


def _spreadsheet_rows(member: Member, inventory_id: str) -> Iterator[Sequence[object]]:
    """Yields a row for each owner in each entry, oldest first, so that the pennies add up to a purse."""
    coinage, balances = coinage_of(member.campaign), dict[str, int]()
    yield [
        Name("heading", "Time, UTC"),
        Name("heading", "Whose"),
        Name("heading", "What for"),
        Name("heading", "Money"),
        joined([Name("heading", "Change"), coinage.name("bronze")], ": "),
        joined([Name("heading", "Balance"), coinage.name("bronze")], ": "),
        Name("heading", "Things"),
        Name("heading", "Entered by"),
    ]
    entries = entries_of(member.campaign_id, inventory_id).order_by("id").prefetch_related("legs")
    for entry in entries.iterator(500):
        dealing, legs = entry.dealing, sorted(entry.legs.all(), key=lambda leg: leg.pk)
        for (who, money, things), leg in zip(dealing.sides, legs, strict=False):
            balance = balances[leg.inventory_id] = balances.get(leg.inventory_id, 0) + leg.pennies
            if inventory_id in ("", leg.inventory_id):
                amount = str(money).removeprefix("+")
                yield [entry.created, who, dealing.heading, amount, leg.pennies, balance, things, entry.author_name]


def ledger_spreadsheet(member: Member, inventory_id: str) -> Spreadsheet:
    owner = str(get_object_or_404(member.campaign.inventories, pk=inventory_id).label) if inventory_id else ""
    return Spreadsheet(phrase("Ledger"), _spreadsheet_rows(member, inventory_id), owner)
