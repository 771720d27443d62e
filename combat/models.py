from functools import lru_cache

from django.db import models
from django.urls import reverse

from campaigns import ids
from campaigns.models import Campaign, LogEntry, User
from campaigns.rules.stored import Codec
from combat.rules.la_rochelle.commands import AnyCommand
from combat.rules.la_rochelle.fight import Fight
from combat.rules.la_rochelle.veil import players_view
from sheets.models import PROFILE
from sheets.rules.la_rochelle.profile import Profile

FIGHT = Codec[Fight](Fight)
COMMANDS = Codec[tuple[AnyCommand, ...]](tuple[AnyCommand, ...])


class Encounter(models.Model):
    id = models.CharField(primary_key=True, max_length=ids.LENGTH, default=ids.new_id, editable=False)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="encounters")
    name = models.CharField(max_length=80)
    unseen = models.BooleanField(default=True, help_text="Kept from the players until it starts.")
    shelved = models.BooleanField(default=False)
    own_rules = models.BooleanField(default=False, help_text="Starting it does not copy the house rules.")
    watch_token = models.CharField(max_length=32, blank=True, db_index=True)
    picture_key = models.CharField(max_length=ids.LENGTH, blank=True)
    created = models.DateTimeField(auto_now_add=True)

    # The latest step, the latest that the players could notice, and two things that lists need from the fight.
    version = models.CharField(max_length=ids.LENGTH)
    players_version = models.CharField(max_length=ids.LENGTH)
    stage = models.CharField(max_length=10, default="muster")
    round = models.PositiveIntegerField(default=1)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("encounter", args=[self.pk])

    @property
    def open_to_players(self) -> bool:
        return self.stage != "muster" or not self.unseen

    @property
    def fight(self) -> Fight:
        return fight_at(self.version, gm=True)

    def version_for(self, *, gm: bool) -> str:
        return self.version if gm else self.players_version

    def fight_for(self, *, gm: bool) -> Fight:
        return fight_at(self.version_for(gm=gm), gm=gm)


class Step(models.Model):
    """One change to a fight, with the whole fight as it stood after it."""

    class Kind(models.TextChoices):
        OPENING = "opening"
        COMMAND = "command"
        SHEET = "sheet"
        UNDO = "undo"

    encounter = models.ForeignKey(Encounter, models.CASCADE, related_name="steps")
    version = models.CharField(max_length=ids.LENGTH, unique=True, default=ids.new_id)
    kind = models.CharField(max_length=10, choices=Kind)
    author = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    actor = models.CharField(max_length=60, blank=True, help_text="The fighter, if it was all his own doing.")
    commands = models.JSONField()
    stored = models.JSONField()
    stage = models.CharField(max_length=10)
    sheets = models.JSONField(default=dict, help_text="Each character's sheet, as the fight last knew it.")
    written = models.JSONField(default=dict, help_text="What it added to each sheet, for undo to subtract.")
    entries = models.JSONField(default=list, help_text="The keys of its log entries.")
    seen = models.BooleanField(default=True, help_text="Whether the players could notice it.")
    telling = models.BooleanField(default=False, help_text="It rolled or revealed something.")
    undone = models.BooleanField(default=False)
    created = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"{self.kind} {self.version}"

    @property
    def was_secret(self) -> bool:
        return LogEntry.objects.filter(key__in=self.entries, secret=True).exists()


@lru_cache(maxsize=256)
def fight_at(version: str, *, gm: bool) -> Fight:
    """A step's fight never changes, and versions are never used twice."""
    if not gm:
        return players_view(fight_at(version, gm=True))
    return FIGHT.load(Step.objects.values_list("stored", flat=True).get(version=version))


class Picture(models.Model):
    """Kept in the database, so that the one file holds everything."""

    encounter = models.OneToOneField(Encounter, models.CASCADE, related_name="picture")
    webp = models.BinaryField()

    def __str__(self) -> str:
        return str(self.encounter)


class Foe(models.Model):
    """An entry in a campaign's bestiary."""

    id = models.CharField(primary_key=True, max_length=ids.LENGTH, default=ids.new_id, editable=False)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="foes")
    name = models.CharField(max_length=60)
    stored = models.JSONField()
    retired = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.name

    @property
    def profile(self) -> Profile:
        return PROFILE.load(self.stored)
