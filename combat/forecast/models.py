from django.db import models
from django.utils import timezone

from campaigns import ids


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
