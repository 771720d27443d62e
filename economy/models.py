"""Inventories, the ledger, shops, and a campaign's own goods and weapons."""

from functools import lru_cache

from django.db import models
from django.urls import reverse

from campaigns.models import Campaign, LogEntry, User
from common import ids
from common.codec import Codec, as_json
from common.phrases import Text
from economy.rules.goods import Goods
from economy.rules.kit import Contents, Kit, Measures
from economy.rules.ledger import PARTY, Change, Dealing
from economy.rules.shops import Lot, Stock

GOODS_CODEC = Codec[Goods](Goods)
CONTENTS = Codec[Contents](Contents)


@lru_cache(maxsize=100)
def _contents(stored: bytes | str) -> Contents:
    """Parses a stored kit. It is cached because the party's pages read every kit, and a change touches few."""
    return CONTENTS.parse(stored)


class CampaignGoods(models.Model):
    """A GM's own goods, or under a catalogue key his version of those."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="goods")
    key = models.CharField(max_length=60)
    stored = models.JSONField()
    # Goods that anything refers to cannot be deleted: they only stop being offered.
    offered = models.BooleanField(default=True)
    # Otherwise they are on sale only where the GM has stocked them.
    in_every_shop = models.BooleanField(default=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "key"], name="one_goods_a_key")]

    def __str__(self) -> str:
        return self.key

    @property
    def goods(self) -> Goods:
        return GOODS_CODEC.load(self.stored)


class Inventory(models.Model):
    """All that a character owns, or the party in common."""

    id = models.CharField(primary_key=True, max_length=ids.LENGTH, default=ids.new_id, editable=False)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="inventories")
    name = models.CharField(max_length=60, blank=True)
    controller = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="+")
    party = models.BooleanField(default=False)
    # A retired or deleted character's is kept as it is, and takes no part in anything.
    active = models.BooleanField(default=True)
    stored = models.JSONField(default=dict, blank=True)
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-party", "created", "id"]
        constraints = [
            models.UniqueConstraint(fields=["campaign"], condition=models.Q(party=True), name="one_party_a_campaign")
        ]

    def __str__(self) -> str:
        return str(self.label)

    def get_absolute_url(self) -> str:
        return reverse("treasury", args=[self.campaign_id]) if self.party else reverse("inventory", args=[self.pk])

    @property
    def label(self) -> Text:
        return PARTY if self.party else self.name

    def kit(self, measures: Measures) -> Kit:
        contents = _contents(as_json(self.stored)) if self.stored else Contents()
        things = tuple(map(measures.upgrade, contents.things))
        return Kit(measures, things, contents.serial, self.label, not self.party)

    def keep(self, kit: Kit) -> None:
        self.stored = CONTENTS.dump(Contents(kit.things, kit.serial))


STOCK = Codec[Stock](Stock)
LOTS = Codec[tuple[Lot, ...]](tuple[Lot, ...])


class Shop(models.Model):
    id = models.CharField(primary_key=True, max_length=ids.LENGTH, default=ids.new_id, editable=False)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="shops")
    name = models.CharField(max_length=60)
    description = models.CharField(max_length=300, blank=True)
    # To players a closed shop does not exist.
    open = models.BooleanField(default=False)
    # Never deleted, so that the GM can bring it back. A removed shop is closed.
    removed = models.BooleanField(default=False)
    stored = models.JSONField(default=dict, blank=True)
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["created", "id"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("shop", args=[self.pk])

    @property
    def stock(self) -> Stock:
        return STOCK.load(self.stored) if self.stored else Stock()

    @stock.setter
    def stock(self, stock: Stock) -> None:
        self.stored = STOCK.dump(stock)


class Basket(models.Model):
    """What a customer means to buy in a shop. It reserves no stock."""

    shop = models.ForeignKey(Shop, models.CASCADE, related_name="baskets")
    inventory = models.ForeignKey(Inventory, models.CASCADE, related_name="baskets")
    stored = models.JSONField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["shop", "inventory"], name="one_basket_a_customer")]

    def __str__(self) -> str:
        return f"{self.inventory_id} at {self.shop_id}"

    @property
    def lots(self) -> tuple[Lot, ...]:
        return LOTS.load(self.stored)


DEALING = Codec[Dealing](Dealing)
CHANGE = Codec[Change](Change)


class Entry(models.Model):
    """A row of the ledger. Rows are only added: a reversal is another row."""

    key = models.CharField(max_length=ids.LENGTH, unique=True, default=ids.new_id, editable=False)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="ledger")
    author = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    author_name = models.CharField(max_length=150)
    kind = models.CharField(max_length=20, help_text="That of the stored dealing, for queries.")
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
        """Returns the last of this entry, its reversal, the reversal of that, and so on."""
        row = self
        while hasattr(row, "reversal"):
            row = row.reversal
        return row

    @property
    def lots(self) -> tuple[Lot, ...]:
        return LOTS.load(self.stored_lots) if self.stored_lots else ()


class Leg(models.Model):
    """What a ledger entry did to one inventory. An inventory's money is the sum of its legs."""

    entry = models.ForeignKey(Entry, models.CASCADE, related_name="legs")
    inventory = models.ForeignKey(Inventory, models.CASCADE, related_name="legs")
    pennies = models.BigIntegerField()
    stored = models.JSONField()

    def __str__(self) -> str:
        return f"{self.pennies:+} {self.inventory_id}"

    @property
    def change(self) -> Change:
        return CHANGE.load(self.stored)


class CampaignWeapon(models.Model):
    """A GM's own weapon, or under a catalogue key his version of that one."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="weapons")
    key = models.CharField(max_length=60)
    stored = models.JSONField()
    # Never deleted, since a sheet may carry it: it only stops being offered.
    offered = models.BooleanField(default=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "key"], name="one_weapon_a_key")]

    def __str__(self) -> str:
        return self.key
