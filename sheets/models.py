from django.db import models
from django.urls import reverse

from campaigns import ids
from campaigns.models import Campaign, User
from campaigns.rules.stored import Codec
from sheets.rules.la_rochelle.profile import Profile

PROFILE = Codec[Profile](Profile)


class Character(models.Model):
    id = models.CharField(primary_key=True, max_length=ids.LENGTH, default=ids.new_id, editable=False)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="characters")
    owner = models.ForeignKey(User, models.SET_NULL, null=True, related_name="characters")
    name = models.CharField(max_length=60)
    biography = models.TextField(blank=True)
    notes = models.TextField(blank=True)
    stored = models.JSONField()
    fights = models.PositiveIntegerField(default=0)
    # The running encounter that he is in. There is room for only one.
    scene = models.CharField(max_length=ids.LENGTH, blank=True)
    created = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("sheet", args=[self.pk])

    @property
    def profile(self) -> Profile:
        return PROFILE.load(self.stored)

    @profile.setter
    def profile(self, profile: Profile) -> None:
        self.stored = PROFILE.dump(profile)

    @property
    def points(self) -> int:
        return self.ledger.aggregate(sum=models.Sum("amount"))["sum"] or 0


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
    author = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    created = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"{self.amount:+} {self.kind}"
