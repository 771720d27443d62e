from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from campaigns import ids
from campaigns.models.user import User
from campaigns.rules.house_rules import HouseRules
from campaigns.rules.old_world_rules import OldWorldRules
from campaigns.rules.stored import Codec

HOUSE_RULES = Codec[HouseRules](HouseRules)
OLD_WORLD_RULES = Codec[OldWorldRules](OldWorldRules)


class Game(models.TextChoices):
    LA_ROCHELLE = "la-rochelle", _("La Rochelle")
    OLD_WORLD = "old-world", _("Old World")


class Role(models.TextChoices):
    GM = "gm", _("GM")
    PLAYER = "player", _("Player")
    SPECTATOR = "spectator", _("Spectator")


class Campaign(models.Model):
    id = models.CharField(primary_key=True, max_length=ids.LENGTH, default=ids.new_id, editable=False)
    name = models.CharField(max_length=80)
    game = models.CharField(max_length=20, choices=Game, default=Game.LA_ROCHELLE)
    stored_rules = models.JSONField(default=dict, blank=True)
    archived = models.BooleanField(default=False)
    created = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("campaign", args=[self.pk])

    @property
    def is_old_world(self) -> bool:
        return self.game == Game.OLD_WORLD

    @property
    def old_world_rules(self) -> OldWorldRules:
        return OLD_WORLD_RULES.load(self.stored_rules) if self.stored_rules else OldWorldRules()

    @old_world_rules.setter
    def old_world_rules(self, rules: OldWorldRules) -> None:
        self.stored_rules = OLD_WORLD_RULES.dump(rules)

    @property
    def house_rules(self) -> HouseRules:
        """La Rochelle's."""
        return HOUSE_RULES.load(self.stored_rules) if self.stored_rules else HouseRules()

    @house_rules.setter
    def house_rules(self, rules: HouseRules) -> None:
        self.stored_rules = HOUSE_RULES.dump(rules)


class Member(models.Model):
    id = models.CharField(primary_key=True, max_length=ids.LENGTH, default=ids.new_id, editable=False)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="members")
    user = models.ForeignKey(User, models.CASCADE, related_name="memberships")
    role = models.CharField(max_length=10, choices=Role)
    joined = models.DateTimeField(auto_now_add=True)
    read_up_to = models.PositiveBigIntegerField(default=0, help_text="The id of the last entry read in the journal.")
    # Never stored. The host's export sets it, and only an archive heeds it.
    overhears = False

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "user"], name="one_seat_a_campaign")]

    def __str__(self) -> str:
        return self.user.username

    @property
    def is_gm(self) -> bool:
        return self.role == Role.GM

    @property
    def plays(self) -> bool:
        return self.role != Role.SPECTATOR and not self.campaign.archived

    @property
    def leads(self) -> bool:
        return self.is_gm and not self.campaign.archived

    @property
    def may_type_dice(self) -> bool:
        campaign = self.campaign
        return self.is_gm or (campaign.old_world_rules if campaign.is_old_world else campaign.house_rules).typed_dice

    @property
    def standing(self) -> str:
        """All that decides which controls his pages have. An open page reloads when it changes."""
        return f"{self.role}-{self.campaign.archived:d}-{self.may_type_dice:d}"


class Invitation(models.Model):
    id = models.CharField(primary_key=True, max_length=ids.LENGTH, default=ids.new_id, editable=False)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="invitations")
    token = models.CharField(max_length=32, unique=True, default=ids.new_token)
    role = models.CharField(max_length=10, choices=Role)
    revoked = models.BooleanField(default=False)
    expires = models.DateTimeField(null=True, blank=True)
    # Somebody who was removed must not walk back in by an older link.
    barred = models.ManyToManyField(User, related_name="+", blank=True)
    created = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"{self.campaign}: {self.role}"

    def get_absolute_url(self) -> str:
        return reverse("join", args=[self.token])
