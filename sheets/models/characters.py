from typing import Self

from django.db import models
from django.db.models.signals import pre_save
from django.dispatch import receiver
from django.urls import reverse

from campaigns import ids
from campaigns.models import Campaign, User
from campaigns.rules.stored import Codec
from economy.models import Inventory
from sheets.rules.la_rochelle.profile import Profile
from sheets.rules.old_world.adventurer import Adventurer
from sheets.rules.old_world.creation import Making

PROFILE = Codec[Profile](Profile)
HERO = Codec[Making | Adventurer](Making | Adventurer)


class Characters(models.QuerySet["Character"]):
    def in_the_party(self) -> Self:
        return self.filter(status=Character.Status.ACTIVE)

    def at_peace(self) -> Self:
        """Those of the party who are in no fight."""
        return self.in_the_party().filter(scene="")

    def briefly(self) -> Self:
        """Oldest first, and without their long texts."""
        return self.defer("biography", "notes").order_by("created")


class Character(models.Model):
    class Status(models.TextChoices):
        ACTIVE = "active"
        RETIRED = "retired"
        # Out of everybody's sight but his player's and the GMs', who can bring him back.
        DELETED = "deleted"

    id = models.CharField(primary_key=True, max_length=ids.LENGTH, default=ids.new_id, editable=False)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="characters")
    owner = models.ForeignKey(User, models.SET_NULL, null=True, related_name="characters")
    name = models.CharField(max_length=60)
    biography = models.TextField(blank=True)
    notes = models.TextField(blank=True)
    stored = models.JSONField()
    inventory = models.OneToOneField(Inventory, models.RESTRICT, related_name="character")
    # How his wounds are coming on. A fight only counts its blows there.
    recovery = models.JSONField(default=dict, blank=True)
    status = models.CharField(max_length=10, choices=Status, default=Status.ACTIVE)
    fights = models.PositiveIntegerField(default=0)
    # The running encounter that he is in. There is room for only one.
    scene = models.CharField(max_length=ids.LENGTH, blank=True)
    created = models.DateTimeField(auto_now_add=True)

    objects = Characters.as_manager()

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("sheet", args=[self.pk])

    @property
    def is_active(self) -> bool:
        return self.status == self.Status.ACTIVE

    @property
    def is_dead(self) -> bool:
        if not self.campaign.is_old_world:
            return self.profile.state == "dead"
        return isinstance(hero := self.hero, Adventurer) and hero.body.dead

    @property
    def profile(self) -> Profile:
        """La Rochelle's."""
        return PROFILE.load(self.stored)

    @profile.setter
    def profile(self, profile: Profile) -> None:
        self.stored = PROFILE.dump(profile)

    @property
    def points(self) -> int:
        return self.ledger.aggregate(sum=models.Sum("amount"))["sum"] or 0

    @property
    def hero(self) -> Making | Adventurer:
        """Old World's."""
        return HERO.load(self.stored)

    @hero.setter
    def hero(self, hero: Making | Adventurer) -> None:
        self.stored = HERO.dump(hero)

    @property
    def xp(self) -> int:
        """Unspent."""
        return self.xp_ledger.aggregate(sum=models.Sum("amount"))["sum"] or 0


@receiver(pre_save, sender=Character)
def give_him_an_inventory(instance: Character, **signal: object) -> None:
    """A signal, since `loaddata` does not call `save`."""
    if not instance.inventory_id:
        instance.inventory = Inventory.objects.create(
            campaign_id=instance.campaign_id, name=instance.name, controller_id=instance.owner_id
        )
