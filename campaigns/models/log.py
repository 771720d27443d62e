from django.db import models

from campaigns import ids
from campaigns.models.campaign import Campaign
from campaigns.models.user import User


class Audience(models.TextChoices):
    ALL = "all"
    GM = "gm"
    # The players' telling of something that the GM reads in full.
    PLAYERS = "players"
    # Its `hearers`, and nobody else: not even a GM.
    WHISPER = "whisper"


class LogEntry(models.Model):
    """Rows are only added. Undo marks one as undone and leaves it in sight, and an edit keeps the old wording."""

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

    markdown = models.BooleanField(default=False, help_text="Prose from before the journal is plain text.")
    speaker = models.CharField(max_length=60, blank=True, help_text="The character in whose name it is said.")
    aside = models.BooleanField(default=False, help_text="It is out of character.")
    hearers = models.ManyToManyField(User, related_name="+", help_text="Of a whisper, its author among them.")
    whispered_to = models.TextField(blank=True)
    revision = models.PositiveIntegerField(default=0, help_text="Goes up whenever it must be shown anew.")
    edited = models.DateTimeField(null=True)
    words = models.TextField(blank=True, help_text="What search looks in. If empty, it is filled at the next start.")

    class Meta:
        indexes = [
            models.Index(fields=["campaign", "scene", "id"]),
            models.Index(fields=["campaign", "id"], condition=models.Q(in_campaign_log=True), name="campaign_log"),
            models.Index(fields=["campaign", "id"], condition=models.Q(audience="whisper"), name="whispers"),
        ]

    def __str__(self) -> str:
        return f"{self.kind} {self.key}"


class Wording(models.Model):
    """What an entry said before an edit."""

    entry = models.ForeignKey(LogEntry, models.CASCADE, related_name="wordings")
    prose = models.TextField()
    written = models.DateTimeField()

    def __str__(self) -> str:
        return self.prose


class Receipt(models.Model):
    """Says that a request has been carried out, so that its repeat does nothing."""

    digest = models.CharField(primary_key=True, max_length=64)
    created = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.digest
