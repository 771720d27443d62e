"""Encounters and their steps, the bestiary, standing orders, loot and forecasts."""

from functools import lru_cache
from typing import Any, cast

from django.db import models
from django.http import Http404
from django.urls import reverse
from django.utils import timezone

from campaigns.models import Campaign, Game, LogEntry, User, game_choices
from campaigns.prepared import prepared
from combat.rules.games import AnyEngine, Engine, engine_of
from combat.rules.protocols import F, SomeFight
from common import ids
from common.games import FOLDERS
from economy.models import Entry


class Encounter(models.Model):
    id = models.CharField(primary_key=True, max_length=ids.LENGTH, default=ids.new_id, editable=False)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="encounters")
    name = models.CharField(max_length=80)
    game = models.CharField(
        max_length=20,
        choices=game_choices,
        default=Game.LA_ROCHELLE,
        help_text="Its campaign's, kept here so that a page needs no query for it.",
    )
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
    def engine(self) -> AnyEngine:
        return engine_of(self.game)

    @property
    def fight(self) -> SomeFight:
        return fight_at(self.version, gm=True)

    def version_for(self, *, gm: bool) -> str:
        return self.version if gm else self.players_version

    def fight_for(self, *, gm: bool) -> SomeFight:
        return fight_at(self.version_for(gm=gm), gm=gm)

    def fight_in(self, engine: Engine[F, Any, Any], *, gm: bool = True) -> F:
        """Returns the fight with its game's own type. A page of another game gets a 404."""
        if engine is not self.engine:
            raise Http404
        return cast(F, self.fight_for(gm=gm))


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


@prepared
def _stored_at(version: str) -> models.QuerySet[Step, tuple[str, Any]]:
    return Step.objects.filter(version=version).values_list("encounter__game", "stored")


@lru_cache(maxsize=256)
def fight_at(version: str, *, gm: bool) -> SomeFight:
    """Returns a step's fight, whole or as the players see it. It is cached, since a version never changes."""
    if gm:
        if not (found := _stored_at(version)):
            raise Step.DoesNotExist
        [(game, stored)] = found
        fight: SomeFight = engine_of(game).fights.load(stored)
    else:
        whole = fight_at(version, gm=True)
        engine = next(each for each in map(engine_of, FOLDERS) if isinstance(whole, each.fight))
        fight = engine.players_view(whole)
    return fight


class Picture(models.Model):
    """A map's background. It is kept in the database, so that a backup is one file."""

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


class StandingOrders(models.Model):
    """The orders of one subject. They are kept apart from fights, so that they outlast them and undo spares them."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="standing_orders")
    subject = models.CharField(max_length=80, help_text="One fighter, the foes of one name, or all foes.")
    stored = models.JSONField()
    author = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "subject"], name="one_set_of_orders")]

    def __str__(self) -> str:
        return self.subject


class Loot(models.Model):
    """What was taken from the fallen, so that nothing is taken twice. Reversing its ledger entry puts it back."""

    encounter = models.ForeignKey("combat.Encounter", models.CASCADE, related_name="loot")
    # The marks of what was taken.
    taken = models.JSONField()
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return ", ".join(self.taken)


class Forecast(models.Model):
    """A forecast as its process last reported it, for the server's other processes. Nothing depends on one."""

    id = models.CharField(primary_key=True, max_length=ids.LENGTH, default=ids.new_id, editable=False)
    encounter = models.ForeignKey("combat.Encounter", models.CASCADE, related_name="+")
    version = models.CharField(max_length=ids.LENGTH)
    summary = models.JSONField(help_text="By language.")
    fight = models.JSONField()
    runs = models.PositiveIntegerField()
    tally = models.JSONField()
    state = models.CharField(max_length=10, default="running")
    started = models.DateTimeField(default=timezone.now)
    reported = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-started", "id"]

    def __str__(self) -> str:
        return f"{self.state} {self.pk}"
