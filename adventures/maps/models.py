"""Maps, and the tiles of their pictures."""

from base64 import b64encode

from django.db import models
from django.urls import reverse
from django.utils.functional import cached_property

from adventures.maps.changes import CHANGES, Change
from adventures.maps.rules import LAYOUTS, Layout
from campaigns.models import Campaign
from combat.maps.backdrop import Backdrop
from combat.models import Encounter
from common import ids


class Map(models.Model):
    id = models.CharField(primary_key=True, max_length=ids.LENGTH, default=ids.new_id, editable=False)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="maps")
    within = models.CharField(max_length=ids.LENGTH, blank=True, help_text="The note that it is kept under.")
    name = models.CharField(max_length=80)
    stored = models.JSONField()
    before_play = models.JSONField(
        null=True, default=None, help_text="Its doors and tokens when it was first shown or fought on."
    )
    pictured = models.BooleanField(default=False)
    edition = models.PositiveIntegerField(default=0, help_text="How often its picture has been replaced.")
    changes = models.JSONField(default=list, help_text="The GMs’ latest, which they can undo.")
    shown = models.BooleanField(default=False, help_text="The players may open it.")
    paused = models.BooleanField(default=False, help_text="The players cannot move.")
    shelved = models.BooleanField(default=False)
    doubtful_windows = models.BooleanField(default=False, help_text="Its file may have meant them as open doors.")
    fight = models.ForeignKey(Encounter, models.SET_NULL, null=True, related_name="+", help_text="The latest.")
    ping = models.CharField(max_length=80, blank=True, help_text="The latest, as `new_ping` writes it.")

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("map", args=[self.campaign_id, self.pk])

    @property
    def ref(self) -> str:
        return f"map:{self.pk}"

    @cached_property
    def layout(self) -> Layout:
        return LAYOUTS.load(self.stored)

    def lay_out(self, layout: Layout) -> None:
        self.layout, self.stored = layout, LAYOUTS.dump(layout)

    @property
    def backdrop(self) -> Backdrop | None:
        field = self.layout.map
        return Backdrop(f"map{self.edition or ''}", field.width, field.height) if self.pictured else None

    @property
    def last_change(self) -> Change | None:
        return CHANGES.load(self.changes[-1]) if self.changes else None

    @property
    def current_fight(self) -> Encounter | None:
        """The fight that has the map until it is over."""
        return self.fight if self.fight and self.fight.stage != "over" else None


class Tile(models.Model):
    """A square of a map's picture, as `common.web.tiles` cuts it."""

    map = models.ForeignKey(Map, models.CASCADE, related_name="tiles")
    x = models.PositiveSmallIntegerField()
    y = models.PositiveSmallIntegerField()
    jpeg = models.BinaryField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["map", "x", "y"], name="one_tile_a_place")]

    def __str__(self) -> str:
        return f"{self.x}, {self.y}"

    @cached_property
    def base64(self) -> str:
        return b64encode(self.jpeg).decode()
