"""Characters as the rules of recovery see them, and back."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import cast

from campaigns.models import Campaign
from common.codec import Codec
from sheets.la_rochelle.rules import recovery as la_rochelle
from sheets.models import Character
from sheets.old_world.book import compendium_of
from sheets.old_world.rules import recovery as old_world
from sheets.old_world.rules.adventurer import Adventurer
from sheets.old_world.rules.profile import Profile
from sheets.rules.clock import Regimen

RECOVERY = Codec[la_rochelle.Recovery](la_rochelle.Recovery)
CARE = Codec[old_world.Care](old_world.Care)

AnyPatient = la_rochelle.Convalescent | old_world.Convalescent


def soldier_of(character: Character, *, active: bool = False) -> la_rochelle.Convalescent:
    recovery = RECOVERY.load(character.recovery) if character.recovery else la_rochelle.Recovery()
    return la_rochelle.Convalescent(character.pk, character.name, character.profile, recovery, active).noticed()


def adventurer_of(
    campaign: Campaign, character: Character, profile: Profile, regimen: Regimen | None = None
) -> old_world.Convalescent:
    care = CARE.load(character.recovery) if character.recovery else old_world.Care()
    return old_world.Convalescent(
        id=character.pk,
        name=character.name,
        build=old_world.Build.of(profile),
        body=profile.hero.body,
        care=care.noticed(profile.hero.body),
        regimen=regimen or Regimen(),
        infection_penalty=campaign.old_world_rules.infection_penalty,
    )


def patients_of(
    campaign: Campaign, characters: Iterable[Character], regimens: Mapping[str, Regimen] | None = None
) -> dict[str, AnyPatient]:
    """By id. One who is still being made is left out."""

    def regimen(character: Character) -> Regimen:
        return (regimens or {}).get(character.pk, Regimen())

    if not campaign.is_old_world:
        return {each.pk: soldier_of(each, active=regimen(each).active) for each in characters}
    book = compendium_of(campaign.pk)
    made = ((each, hero) for each in characters if isinstance(hero := each.hero, Adventurer))
    return {each.pk: adventurer_of(campaign, each, Profile(hero, book), regimen(each)) for each, hero in made}


def recovery_of(patient: AnyPatient) -> dict[str, object]:
    if isinstance(patient, la_rochelle.Convalescent):
        return RECOVERY.dump(patient.recovery)
    return CARE.dump(patient.care)


def keep(character: Character, patient: AnyPatient) -> None:
    """Into the row, which is not yet saved."""
    character.recovery = recovery_of(patient)
    if isinstance(patient, la_rochelle.Convalescent):
        character.profile = patient.profile
    else:
        character.hero = replace(cast(Adventurer, character.hero), body=patient.body)
