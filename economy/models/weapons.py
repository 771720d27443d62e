from django.db import models

from campaigns.models import Campaign
from campaigns.rules.stored import Codec
from economy.rules.la_rochelle.weapons import Weapon

WEAPON = Codec[Weapon](Weapon)


class CampaignWeapon(models.Model):
    """A GM's own weapon, or under a catalogue key his version of that one."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="weapons")
    key = models.CharField(max_length=60)
    stored = models.JSONField()
    # Never deleted, since a sheet may carry it: it only stops being offered.
    offered = models.BooleanField(default=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "key"], name="one_weapon_a_key")]

    def __str__(self) -> str:
        return self.key

    @property
    def weapon(self) -> Weapon:
        return WEAPON.load(self.stored)
