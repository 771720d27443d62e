from django.db import models

from campaigns import ids
from campaigns.models import Campaign, LogEntry, User
from campaigns.rules.stored import Codec
from economy.models.inventories import Inventory
from economy.models.shops import LOTS, Shop
from economy.rules.changes import Change
from economy.rules.dealings import Dealing
from economy.rules.shops import Lot

DEALING = Codec[Dealing](Dealing)
CHANGE = Codec[Change](Change)


class Entry(models.Model):
    """A row of the ledger. Rows are only added: a reversal is another row."""

    key = models.CharField(max_length=ids.LENGTH, unique=True, default=ids.new_id, editable=False)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="ledger")
    author = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    author_name = models.CharField(max_length=150)
    stored = models.JSONField()
    shop = models.ForeignKey(Shop, models.SET_NULL, null=True, related_name="+")
    # What it added to the shop's counted stock.
    stored_lots = models.JSONField(default=dict)
    reverses = models.OneToOneField("self", models.CASCADE, null=True, related_name="reversal")
    told = models.ForeignKey(LogEntry, models.SET_NULL, null=True, related_name="+")
    created = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return str(self.dealing.heading)

    @property
    def dealing(self) -> Dealing:
        return DEALING.load(self.stored)

    @property
    def original(self) -> "Entry":
        row = self
        while row.reverses:
            row = row.reverses
        return row

    @property
    def latest_in_chain(self) -> "Entry":
        """The row that says whether this one stands: itself, its reversal, or the reversal of that."""
        row = self
        while hasattr(row, "reversal"):
            row = row.reversal
        return row

    @property
    def lots(self) -> tuple[Lot, ...]:
        return LOTS.load(self.stored_lots) if self.stored_lots else ()


class Leg(models.Model):
    """What a row did to one inventory, whose money is the sum of its legs."""

    entry = models.ForeignKey(Entry, models.CASCADE, related_name="legs")
    inventory = models.ForeignKey(Inventory, models.CASCADE, related_name="legs")
    pennies = models.BigIntegerField()
    stored = models.JSONField()

    def __str__(self) -> str:
        return f"{self.pennies:+} {self.inventory_id}"

    @property
    def change(self) -> Change:
        return CHANGE.load(self.stored)
