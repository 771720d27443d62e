from django.db import models

from campaigns import ids
from campaigns.models import Campaign, LogEntry
from campaigns.rules.stored import Codec
from economy.models import Entry
from sheets.rules.clock import DAWN, Halt, Regimen

HALT = Codec[Halt](Halt)
REGIMENS = Codec[dict[str, Regimen]](dict[str, Regimen])


class Clock(models.Model):
    """A campaign's time. It has no row until the GM first moves it."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, primary_key=True, related_name="clock")
    # Since the first day's midnight.
    minutes = models.PositiveBigIntegerField(default=DAWN)
    # A page sends it back, so that two GMs cannot both let the same night pass.
    version = models.CharField(max_length=ids.LENGTH, blank=True)
    stored_regimens = models.JSONField(default=dict, blank=True)
    halt = models.JSONField(null=True, blank=True)

    def __str__(self) -> str:
        return str(self.minutes)

    @classmethod
    def of(cls, campaign_id: str) -> "Clock":
        return cls.objects.filter(campaign=campaign_id).first() or cls(campaign_id=campaign_id)

    @property
    def regimens(self) -> dict[str, Regimen]:
        return REGIMENS.load(self.stored_regimens) if self.stored_regimens else {}

    @property
    def halted(self) -> Halt | None:
        return HALT.load(self.halt) if self.halt else None


class Passage(models.Model):
    """One advance of the clock, with all that undoing it needs."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="passages")
    start = models.PositiveBigIntegerField()
    halt_before = models.JSONField(null=True, blank=True)
    changes = models.JSONField(help_text="By character: his sheet and his recovery, before and after.")
    told = models.ForeignKey(LogEntry, models.SET_NULL, null=True, related_name="+")
    provisions = models.ForeignKey(Entry, models.SET_NULL, null=True, related_name="+")

    def __str__(self) -> str:
        return f"from {self.start}"
