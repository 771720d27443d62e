from django.db import models

from campaigns import ids
from campaigns.models import Campaign
from campaigns.rules.stored import Codec
from sheets.models.characters import Character
from sheets.rules.old_world.ordeals import Ordeal
from sheets.rules.old_world.rolls import Roll

ROLL = Codec[Roll](Roll)
ORDEAL = Codec[Ordeal](Ordeal)


class Call(models.Model):
    """The GM's open call for a test. A secret one is rolled at once, and leaves only its lines in his log."""

    id = models.CharField(primary_key=True, max_length=ids.LENGTH, default=ids.new_id, editable=False)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="calls")
    reason = models.CharField(max_length=200, blank=True)
    # An opponent who has no sheet, and his roll.
    foe = models.CharField(max_length=60, blank=True)
    foe_stored = models.JSONField(null=True, blank=True)
    created = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.reason or self.pk

    @property
    def foe_roll(self) -> Roll | None:
        return ROLL.load(self.foe_stored) if self.foe_stored else None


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

    @property
    def roll(self) -> Roll | None:
        return ROLL.load(self.stored) if self.stored else None

    @property
    def ordeal(self) -> Ordeal | None:
        return ORDEAL.load(self.ordeal_stored) if self.ordeal_stored else None
