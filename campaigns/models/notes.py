from django.db import models
from django.urls import reverse

from campaigns import ids
from campaigns.models.campaign import Campaign
from campaigns.models.log import LogEntry
from campaigns.models.user import User


class Note(models.Model):
    """A page of Markdown. One that is shared is a handout, which the whole table reads."""

    id = models.CharField(primary_key=True, max_length=ids.LENGTH, default=ids.new_id, editable=False)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="notes")
    author = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    title = models.CharField(max_length=80)
    shared = models.BooleanField(default=False)
    shelved = models.BooleanField(default=False)
    picture_key = models.CharField(max_length=ids.LENGTH, blank=True)
    # Random, since a count would tell players how often the GM rewrote it before they saw it.
    version = models.CharField(max_length=ids.LENGTH, default=ids.new_id)
    announcement = models.ForeignKey(LogEntry, models.SET_NULL, null=True, related_name="+")
    text = models.TextField(blank=True)
    words = models.TextField(blank=True)

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("note", args=[self.campaign_id, self.pk])

    @property
    def is_handout(self) -> bool:
        return self.shared and not self.shelved


class NotePicture(models.Model):
    note = models.OneToOneField(Note, models.CASCADE, related_name="picture")
    webp = models.BinaryField()

    def __str__(self) -> str:
        return str(self.note)
