from django.db import models

from campaigns.models import User
from sheets.models.characters import Character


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
