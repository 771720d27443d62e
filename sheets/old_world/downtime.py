"""How time and care act on Old World's characters."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any, cast

from campaigns.models import Campaign, Member
from campaigns.old_world.rules import OldWorldRules
from common.codec import Codec
from common.exact_odds import as_percent
from common.phrases import Text, joined, phrase
from common.web.fragments import unless_unchanged
from economy.access import kits_of, pot_id_of
from economy.rules.animals import wounds_text
from economy.rules.kit import Kit
from economy.services.animals import hurt_mount
from sheets.downtime.patients import Change, Downtime, Packs
from sheets.models import Character
from sheets.old_world.equipped import equipped_characters
from sheets.old_world.pages.party import Treatments
from sheets.old_world.rules.adventurer import Adventurer
from sheets.old_world.rules.profile import Profile
from sheets.old_world.rules.recovery import Build, Convalescent
from sheets.old_world.rules.survival import Outlook, outlook, rations_for
from sheets.old_world.rules.wounds import MAX_POINTS, Body
from sheets.old_world.stored import CARE, care_of
from sheets.rules.clock import DAY, Regimen, duration
from sheets.rules.effects import UPGRADES
from sheets.rules.effects_in_time import Secrets

BODY = Codec[Body](Body, UPGRADES)
# How far ahead a character's row looks.
DAYS_AHEAD = 30
# It names the first moment at which the chance has passed each of these.
MILESTONES = (0, 0.5, 0.9995)


def patient_of(
    campaign: Campaign, character: Character, profile: Profile, regimen: Regimen | None = None, kit: Kit | None = None
) -> Convalescent:
    return Convalescent(
        id=character.pk,
        name=character.name,
        build=unless_unchanged(("build", character.pk), profile, lambda: Build.of(profile)),
        body=profile.sheet.body,
        care=care_of(character).noticed(profile.sheet.body),
        regimen=regimen or Regimen(),
        infection_penalty=campaign.rules_as(OldWorldRules).infection_penalty,
        hurt_animals=_hurt_animals(kit) if kit else (),
    )


def _hurt_animals(kit: Kit) -> tuple[Text, ...]:
    return tuple(joined([kit.label(each), wounds_text(each)], ": ") for each in kit.things if each.wounds_lost)


def _outlooks(
    campaign: Campaign,
    party: Iterable[Character],
    patients: Mapping[str, Convalescent],
    now: int,
    days: int,
    secrets: Secrets,
) -> dict[str, Outlook]:
    adventurers = list(patients.values())
    eating = {each.id for each in adventurers if each.regimen.uses_packs}
    larder = Packs(campaign, (each for each in party if each.pk in eating)).larder
    rations = rations_for(adventurers, now, days, larder)
    return {
        each.id: outlook(each, now, days, rations.get(each.id, ()), secrets.get(each.id, ())) for each in adventurers
    }


def _with_fate(patient: Convalescent, chances: Text) -> Text:
    has_fate = chances and patient.body.fate
    return phrase("{chances} (Fate can still save)", chances=chances) if has_fate else chances


def _milestones(ahead: Outlook) -> Text:
    passed = (next((each for each in ahead.deaths if each[1] > mark), ahead.deaths[-1]) for mark in MILESTONES)
    told = (
        phrase("{chance} within {time}", chance=as_percent(chance), time=duration(minutes))
        for minutes, chance in (dict.fromkeys(passed) if ahead.deaths else ())
    )
    return joined(told, "; ")


class OldWorldDowntime(Downtime[Convalescent]):
    counted = ("fortune",)

    def patients(
        self, campaign: Campaign, characters: Iterable[Character], regimens: Mapping[str, Regimen] | None = None
    ) -> dict[str, Convalescent]:
        equipped, regimens = equipped_characters(campaign, characters), regimens or {}
        return {
            key: patient_of(campaign, it.character, it.profile, regimens.get(key), it.kit)
            for key, it in equipped.items()
        }

    def keep(self, character: Character, patient: Convalescent) -> None:
        character.recovery = CARE.dump(patient.care)
        character.sheet = replace(cast(Adventurer, character.sheet), body=patient.body)

    def counts(self, patient: Convalescent) -> dict[str, int]:
        return {"fortune": patient.body.fortune}

    def course(self, patient: Convalescent) -> dict[str, Any]:
        return {"recovery": CARE.dump(patient.care), "body": BODY.dump(replace(patient.body, fortune=0, insanity=0))}

    def upgraded(self, course: dict[str, Any]) -> dict[str, Any]:
        return course | {"body": BODY.dump(replace(BODY.load(course["body"]), mount_lost=0))}

    def undo(self, character: Character, patient: Convalescent, change: Change) -> None:
        # Older advances kept a mount's Wounds with its rider.
        before, after = (BODY.load(change[when]["body"]).mount_lost for when in ("before", "after"))
        if before != after:
            hurt_mount(character.campaign, character.inventory_id, before - after)
        super().undo(character, patient, change | {"before": self.upgraded(change["before"])})

    def check_course(self, course: dict[str, Any]) -> None:
        CARE.load(course["recovery"])
        BODY.load(course["body"])

    def restored(self, patient: Convalescent, counts: dict[str, int], course: dict[str, Any]) -> Convalescent:
        fortune = max(0, min(MAX_POINTS, counts["fortune"]))
        body = replace(BODY.load(course["body"]), fortune=fortune, insanity=patient.body.insanity)
        return replace(patient, body=body, care=CARE.load(course["recovery"]))

    def health(self, patient: Convalescent) -> Text:
        return phrase("Wounds {left}/{most}", left=patient.left, most=patient.build.wounds)

    def chances_ahead(
        self, campaign: Campaign, party: Iterable[Character], patients: Mapping[str, Convalescent], now: int
    ) -> dict[str, Text]:
        outlooks = _outlooks(campaign, party, patients, now, DAYS_AHEAD, {})
        found = {key: _milestones(outlooks[key]) for key, each in patients.items() if not each.doom}
        return {key: _with_fate(patients[key], chances) for key, chances in found.items() if chances}

    def chances_within(
        self,
        campaign: Campaign,
        party: Iterable[Character],
        patients: Mapping[str, Convalescent],
        now: int,
        minutes: int,
        secrets: Secrets,
    ) -> dict[str, Text]:
        outlooks = _outlooks(campaign, party, patients, now, -(-minutes // DAY), secrets)
        chances = {key: each.within(minutes) for key, each in outlooks.items()}
        return {key: _with_fate(patients[key], as_percent(chance)) for key, chance in chances.items() if chance}

    def care_options(
        self, member: Member, at_peace: list[Character], patients: Mapping[str, Convalescent], now: int
    ) -> dict[str, dict[str, Any]]:
        campaign, pot = member.campaign, pot_id_of(member.campaign_id)
        treatments = Treatments(member, equipped_characters(campaign, at_peace), kits_of(campaign, [pot])[pot])
        return {key: treatments.card(each, now) for key, each in patients.items()}


DOWNTIME = OldWorldDowntime()
