from django.db import models

from campaigns import ids
from campaigns.models.campaign import Campaign
from campaigns.models.user import User


class Audience(models.TextChoices):
    ALL = "all"
    GM = "gm"
    # The players' telling of something that the GM reads in full.
    PLAYERS = "players"


class LogEntry(models.Model):
    """Rows are only added. Undo marks one as undone and leaves it in sight."""

    key = models.CharField(max_length=ids.LENGTH, unique=True, default=ids.new_id, editable=False)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="log")
    scene = models.CharField(max_length=ids.LENGTH, blank=True)
    in_campaign_log = models.BooleanField(default=True)
    audience = models.CharField(max_length=10, choices=Audience, default=Audience.ALL)
    secret = models.BooleanField(default=False)
    author = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    author_name = models.CharField(max_length=150)
    prose = models.TextField(blank=True)
    kind = models.CharField(max_length=40)
    data = models.JSONField(default=dict)
    undone = models.BooleanField(default=False)
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        indexes = [
            models.Index(fields=["campaign", "scene", "id"]),
            models.Index(fields=["campaign", "id"], condition=models.Q(in_campaign_log=True), name="campaign_log"),
        ]

    def __str__(self) -> str:
        return f"{self.kind} {self.key}"


class Receipt(models.Model):
    """Says that a request has been carried out, so that its repeat does nothing."""

    digest = models.CharField(primary_key=True, max_length=64)
    created = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.digest
