from django.db import models
from django.utils import timezone

from campaigns import ids
from campaigns.models.campaign import Campaign
from campaigns.models.user import User
from campaigns.rules.phrases import Name
from campaigns.rules.stored import Codec

ABOUT = Codec[tuple[Name, ...]](tuple[Name, ...])


class Wait(models.Model):
    """An `Awaited` as of the campaign's last write. The row lasts as long as the wait, and so knows since when."""

    id = models.CharField(primary_key=True, max_length=ids.LENGTH, default=ids.new_id, editable=False)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="waits")
    player = models.ForeignKey(User, models.CASCADE, null=True, related_name="+", help_text="With none, the GMs.")
    kind = models.CharField(max_length=40)
    subject = models.CharField(max_length=60, blank=True)
    occasion = models.CharField(max_length=200, blank=True)
    who = models.TextField(blank=True)
    about = models.JSONField()
    path = models.CharField(max_length=200)
    scene = models.CharField(max_length=ids.LENGTH, blank=True)
    place = models.CharField(max_length=80, blank=True)
    secret = models.BooleanField(default=False)
    since = models.DateTimeField(default=timezone.now)
    nudged = models.DateTimeField(null=True, blank=True)

    class Meta:
        ordering = ["since", "who", "kind", "id"]

    def __str__(self) -> str:
        return f"{self.who}: {self.kind}"
