"""Characters, their ledgers and tests, the clock, and a campaign's own compendium entries."""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Any, Self

from django.db import models
from django.db.models.signals import pre_save
from django.dispatch import receiver
from django.urls import reverse

from campaigns.models import Campaign, LogEntry, User
from common import ids
from common.codec import Codec, as_json
from common.games import game_object
from economy.models import Entry, Inventory
from sheets.rules.clock import DAWN, Halt, Regimen

if TYPE_CHECKING:
    from sheets.games import SheetGame


@cache
def game_of_campaign(campaign_id: str) -> str:
    """A campaign never changes its game, so reading many sheets costs no query for each."""
    return Campaign.objects.values_list("game", flat=True).get(pk=campaign_id)


@lru_cache(maxsize=200)
def _sheet(codec: Codec[Any], stored: bytes | str) -> Any:
    """It is cached because the party's pages and every write read all the sheets, and a change touches few."""
    return codec.parse(stored)


class Characters(models.QuerySet["Character"]):
    def in_the_party(self) -> Self:
        return self.filter(status=Character.Status.ACTIVE)

    def at_peace(self) -> Self:
        """Those of the party who are in no fight."""
        return self.in_the_party().filter(encounter_id="")

    def briefly(self) -> Self:
        """Oldest first, and without their long texts."""
        return self.defer("biography", "notes").order_by("created")


class Character(models.Model):
    class Status(models.TextChoices):
        ACTIVE = "active"
        RETIRED = "retired"
        # Out of everybody's sight but his player's and the GMs', who can bring him back.
        DELETED = "deleted"

    id = models.CharField(primary_key=True, max_length=ids.LENGTH, default=ids.new_id, editable=False)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="characters")
    owner = models.ForeignKey(User, models.SET_NULL, null=True, related_name="characters")
    name = models.CharField(max_length=60)
    portrait = models.CharField(max_length=ids.LENGTH, blank=True, default="")
    biography = models.TextField(blank=True)
    notes = models.TextField(blank=True)
    stored = models.JSONField()
    inventory = models.OneToOneField(Inventory, models.RESTRICT, related_name="character")
    # How his wounds are coming on. A fight only counts its blows there.
    recovery = models.JSONField(default=dict, blank=True)
    status = models.CharField(max_length=10, choices=Status, default=Status.ACTIVE)
    fights = models.PositiveIntegerField(default=0)
    # The running encounter that he is in. There is room for only one.
    encounter_id = models.CharField(max_length=ids.LENGTH, blank=True, db_column="scene")
    created = models.DateTimeField(auto_now_add=True)

    objects = Characters.as_manager()

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("sheet", args=[self.pk])

    @property
    def is_active(self) -> bool:
        return self.status == self.Status.ACTIVE

    @property
    def game(self) -> "SheetGame":
        loaded = Character.campaign.is_cached(self)
        game: SheetGame = game_object("sheets", self.campaign.game if loaded else game_of_campaign(self.campaign_id))
        return game

    @property
    def is_dead(self) -> bool:
        return self.game.is_dead(self)

    @property
    def effects(self) -> Sequence[Any]:
        return self.game.effects_on(self)

    @property
    def effect_icons(self) -> list[str]:
        return list(dict.fromkeys(each.icon for each in self.effects))

    @property
    def sheet(self) -> Any:
        """The stored sheet, in the class that the game has for it."""
        return _sheet(self.game.sheets, as_json(self.stored))

    @sheet.setter
    def sheet(self, sheet: Any) -> None:
        self.stored = self.game.sheets.dump(sheet)

    @property
    def points(self) -> int:
        return self.ledger.aggregate(sum=models.Sum("amount"))["sum"] or 0

    @property
    def xp(self) -> int:
        """Unspent."""
        return self.xp_ledger.aggregate(sum=models.Sum("amount"))["sum"] or 0


@receiver(pre_save, sender=Character)
def create_inventory(instance: Character, **signal: object) -> None:
    """Gives a new character an inventory. It is a signal because `loaddata` does not call `save`."""
    if not instance.inventory_id:
        instance.inventory = Inventory.objects.create(
            campaign_id=instance.campaign_id, name=instance.name, controller_id=instance.owner_id
        )


class PointsEntry(models.Model):
    """Rows are only added; a character's points are their sum."""

    class Kind(models.TextChoices):
        START = "start"
        AWARD = "award"
        RAISE = "raise"
        REFUND = "refund"

    character = models.ForeignKey(Character, models.CASCADE, related_name="ledger")
    kind = models.CharField(max_length=10, choices=Kind)
    amount = models.IntegerField()
    reason = models.CharField(max_length=200, blank=True)
    stat = models.CharField(max_length=20, blank=True)
    # The value that a raise bought, or that a refund gave up.
    value = models.PositiveSmallIntegerField(default=0)
    # A refund of Health that took none of what he had left, since that would have felled him.
    health_kept = models.BooleanField(default=False)
    author = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    created = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"{self.amount:+} {self.kind}"


class XpEntry(models.Model):
    """Rows are only added; a character's unspent XP is their sum."""

    class Kind(models.TextChoices):
        START = "start"
        AWARD = "award"
        PURCHASE = "purchase"
        REFUND = "refund"
        GIFT = "gift"
        STRUCK = "struck"

    character = models.ForeignKey(Character, models.CASCADE, related_name="xp_ledger")
    kind = models.CharField(max_length=10, choices=Kind)
    amount = models.IntegerField()
    reason = models.CharField(max_length=200, blank=True)
    # An advance, a skill, a talent or a career; its key; and the level that he gained or gave up.
    what = models.CharField(max_length=10, blank=True)
    key = models.CharField(max_length=100, blank=True)
    level = models.PositiveSmallIntegerField(default=0)
    author = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    created = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"{self.amount:+} {self.kind}"


class Call(models.Model):
    """The GM's open call for a test. A secret one is rolled at once, and leaves only its lines in his log."""

    id = models.CharField(primary_key=True, max_length=ids.LENGTH, default=ids.new_id, editable=False)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="calls")
    reason = models.CharField(max_length=200, blank=True)
    # An opponent who has no sheet, and his roll.
    foe = models.CharField(max_length=60, blank=True)
    foe_stored = models.JSONField(null=True, blank=True)
    # The log entry that its rolls are added to.
    card = models.ForeignKey(LogEntry, models.SET_NULL, null=True, default=None, related_name="+")
    created = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.reason or self.pk


class GridSkills(models.Model):
    """The skills that the GM has picked for the Party grid. With no row, the game's usual ones are shown."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, primary_key=True, related_name="+")
    tests = models.TextField(blank=True, help_text="Their keys, with spaces between.")

    def __str__(self) -> str:
        return self.tests


class SkillTest(models.Model):
    """One character's test of a skill or characteristic: awaited, or rolled."""

    id = models.CharField(primary_key=True, max_length=ids.LENGTH, default=ids.new_id, editable=False)
    character = models.ForeignKey(Character, models.CASCADE, related_name="tests")
    call = models.ForeignKey(Call, models.CASCADE, null=True, blank=True, related_name="tests")
    # He is the one whom the others of his call must beat.
    opposes = models.BooleanField(default=False)
    test = models.CharField(max_length=100)
    modifier = models.SmallIntegerField(default=0)
    ordeal_stored = models.JSONField(null=True, blank=True)
    stored = models.JSONField(null=True, blank=True)
    rerolled = models.BooleanField(default=False)
    # His latest, from which something may yet follow: a reroll, or a channelled spell.
    fresh = models.BooleanField(default=False)
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["created", "id"]

    def __str__(self) -> str:
        return self.test


HALT = Codec[Halt](Halt)
REGIMENS = Codec[dict[str, Regimen]](dict[str, Regimen])


class Clock(models.Model):
    """A campaign's time. It has no row until the GM first moves it."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, primary_key=True, related_name="clock")
    # Since the first day's midnight.
    minutes = models.PositiveBigIntegerField(default=DAWN)
    # A page sends it back, so that two GMs cannot both let the same night pass.
    version = models.CharField(max_length=ids.LENGTH, blank=True)
    stored_regimens = models.JSONField(default=dict, blank=True)
    halt = models.JSONField(null=True, blank=True)

    def __str__(self) -> str:
        return str(self.minutes)

    @classmethod
    def of(cls, campaign_id: str) -> "Clock":
        return cls.objects.filter(campaign=campaign_id).first() or cls(campaign_id=campaign_id)

    @property
    def regimens(self) -> dict[str, Regimen]:
        return REGIMENS.load(self.stored_regimens) if self.stored_regimens else {}

    @property
    def halted(self) -> Halt | None:
        return HALT.load(self.halt) if self.halt else None


class Passage(models.Model):
    """One advance of the clock, with all that undoing it needs."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="passages")
    start = models.PositiveBigIntegerField()
    halt_before = models.JSONField(null=True, blank=True)
    changes = models.JSONField(help_text="By character: his sheet and his recovery, before and after.")
    told = models.ForeignKey(LogEntry, models.SET_NULL, null=True, related_name="+")
    provisions = models.ForeignKey(Entry, models.SET_NULL, null=True, related_name="+")
    mended = models.JSONField(default=dict, blank=True, help_text="By inventory and animal: the Wounds regained.")

    def __str__(self) -> str:
        return f"from {self.start}"


class CompendiumEntry(models.Model):
    """A GM's own race, skill, talent, spell or career, or under a core key his version of that one."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="compendium")
    table = models.CharField(max_length=10)
    key = models.CharField(max_length=60)
    stored = models.JSONField()
    # Never deleted, since a sheet may have it: it only stops being offered.
    offered = models.BooleanField(default=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "table", "key"], name="one_entry_a_key")]

    def __str__(self) -> str:
        return f"{self.table} {self.key}"
