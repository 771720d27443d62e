"""Rows for tests. Whatever has rules of its own, such as a fight, is made through the real services instead."""

import factory
from factory.django import DjangoModelFactory, Password

from campaigns.models import Campaign, Invitation, Member, Role, User
from combat.models import Foe
from sheets.la_rochelle.rules.profile import PROFILE, Profile
from sheets.models import Character, PointsEntry

PASSWORD = "a long enough password"


class UserFactory(DjangoModelFactory):
    class Meta:
        model = User

    username = factory.Sequence(lambda number: f"user{number}")
    password = Password(PASSWORD)


class CampaignFactory(DjangoModelFactory):
    class Meta:
        model = Campaign

    name = "The Siege"


class MemberFactory(DjangoModelFactory):
    class Meta:
        model = Member

    campaign = factory.SubFactory(CampaignFactory)
    user = factory.SubFactory(UserFactory)
    role = Role.PLAYER


class InvitationFactory(DjangoModelFactory):
    class Meta:
        model = Invitation

    campaign = factory.SubFactory(CampaignFactory)
    role = Role.PLAYER


class PointsEntryFactory(DjangoModelFactory):
    class Meta:
        model = PointsEntry

    kind = PointsEntry.Kind.START
    amount = 10


class CharacterFactory(DjangoModelFactory):
    class Meta:
        model = Character
        skip_postgeneration_save = True

    class Params:
        sheet = Profile()

    campaign = factory.SubFactory(CampaignFactory)
    owner = factory.SubFactory(UserFactory)
    name = factory.Sequence(lambda number: f"Character {number}")
    stored = factory.LazyAttribute(lambda made: PROFILE.dump(made.sheet))
    start = factory.RelatedFactory(PointsEntryFactory, "character")


class FoeFactory(DjangoModelFactory):
    class Meta:
        model = Foe

    campaign = factory.SubFactory(CampaignFactory)
    name = "Wolf"
    stored = PROFILE.dump(Profile())
