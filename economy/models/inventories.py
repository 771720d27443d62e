import json
from functools import lru_cache

from django.db import models
from django.urls import reverse

from campaigns import ids
from campaigns.models import Campaign, User
from campaigns.rules.phrases import Text
from campaigns.rules.stored import Codec
from economy.rules.dealings import PARTY
from economy.rules.goods import Goods
from economy.rules.kit import Contents, Kit
from economy.rules.old_world.loot import as_looted_today
from economy.rules.things import Measures

GOODS = Codec[Goods](Goods)
CONTENTS = Codec[Contents](Contents)


@lru_cache(maxsize=100)
def _contents(stored: str) -> Contents:
    """The party's pages read every kit, and a change touches one or two."""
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
        return GOODS.load(self.stored)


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
        contents = _contents(json.dumps(self.stored)) if self.stored else Contents()
        things = tuple(as_looted_today(thing, measures) for thing in contents.things)
        return Kit(measures, things, contents.serial, self.label, not self.party)

    def keep(self, kit: Kit) -> None:
        self.stored = CONTENTS.dump(Contents(kit.things, kit.serial))
