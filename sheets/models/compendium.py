from django.db import models

from campaigns.models import Campaign


class CompendiumEntry(models.Model):
    """A GM's own race, skill, talent, spell or career, or under a core key his version of that one."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="compendium")
    table = models.CharField(max_length=10)
    key = models.CharField(max_length=60)
    stored = models.JSONField()
    # Never deleted, since a sheet may have it: it only stops being offered.
    offered = models.BooleanField(default=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "table", "key"], name="one_entry_a_key")]

    def __str__(self) -> str:
        return f"{self.table} {self.key}"
