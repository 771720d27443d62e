from django.db import models

from economy.models import Entry


class Loot(models.Model):
    """Says that the fallen have been stripped, so that nothing is taken twice. Reversing its row puts it all back."""

    encounter = models.ForeignKey("combat.Encounter", models.CASCADE, related_name="loot")
    # The marks of what was taken.
    taken = models.JSONField()
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return ", ".join(self.taken)
