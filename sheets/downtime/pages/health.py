"""What time is doing to a character, and the chance of dying of it, in words."""

from collections.abc import Iterable, Mapping
from typing import Any

from campaigns.models import Campaign
from common.exact_odds import as_percent
from common.phrases import Text, joined, phrase
from sheets.downtime.patients import AnyPatient, patients_of
from sheets.la_rochelle.rules import recovery as la_rochelle
from sheets.la_rochelle.rules.recovery import in_danger
from sheets.models import Character, Clock
from sheets.old_world.packs import Packs
from sheets.old_world.rules import recovery as old_world
from sheets.old_world.rules.rolls import Sum
from sheets.old_world.rules.survival import MOST_DAYS, Outlook, Prospect, if_left, if_remedied, outlook, rations_for
from sheets.old_world.rules.treatment import Way
from sheets.rules.clock import DAY, MAX_ADVANCE, Regimen, duration


def context(character: Character) -> dict[str, Any]:
    """Nothing runs in a fight, or for one who has left the party."""
    if character.scene or not character.is_active:
        return {}
    clock = Clock.of(character.campaign_id)
    patient = patients_of(character.campaign, [character], clock.regimens).get(character.pk)
    return {"running": patient.running(clock.minutes) if patient else []}


# How far ahead a character's row looks.
DAYS_AHEAD = 30
# It names the first moment at which the chance has passed each of these.
MILESTONES = (0, 0.5, 0.9995)


def _outlooks(
    campaign: Campaign, party: Iterable[Character], patients: Mapping[str, AnyPatient], now: int, days: int
) -> dict[str, Outlook]:
    adventurers = [each for each in patients.values() if isinstance(each, old_world.Convalescent)]
    eating = {each.id for each in adventurers if each.regimen.uses_packs}
    larder = Packs(campaign, (each for each in party if each.pk in eating)).larder
    rations = rations_for(adventurers, now, days, larder)
    return {each.id: outlook(each, now, days, rations.get(each.id, ())) for each in adventurers}


def _bleeding(patient: la_rochelle.Convalescent, minutes: int) -> Text:
    found = ((part, as_percent(chance)) for part, chance in in_danger(patient, minutes))
    return joined((text if part == "man" else phrase("horse: {what}", what=text) for part, text in found), "; ")


def _with_fate(patient: AnyPatient, chances: Text) -> Text:
    has_fate = chances and isinstance(patient, old_world.Convalescent) and patient.body.fate
    return phrase("{chances} (Fate can still save)", chances=chances) if has_fate else chances


def _milestones(ahead: Outlook) -> Text:
    passed = (next((each for each in ahead.deaths if each[1] > mark), ahead.deaths[-1]) for mark in MILESTONES)
    told = (
        phrase("{chance} within {time}", chance=as_percent(chance), time=duration(minutes))
        for minutes, chance in (dict.fromkeys(passed) if ahead.deaths else ())
    )
    return joined(told, "; ")


def if_nothing_is_done(
    campaign: Campaign, party: Iterable[Character], patients: Mapping[str, AnyPatient], now: int
) -> dict[str, Text]:
    """By id, for those who may die. Whoever shares the party's stores must be among the `patients`."""
    outlooks = _outlooks(campaign, party, patients, now, DAYS_AHEAD)
    found = {
        key: _bleeding(each, MAX_ADVANCE) if isinstance(each, la_rochelle.Convalescent) else _milestones(outlooks[key])
        for key, each in patients.items()
        if not each.doom
    }
    return {key: _with_fate(patients[key], chances) for key, chances in found.items() if chances}


def in_an_advance(campaign: Campaign, minutes: int, regimens: Mapping[str, Regimen]) -> dict[str, Any]:
    """Who may die in it, by name. A clock that has halted goes on for the rest of its own advance."""
    clock = Clock.of(campaign.pk)
    minutes = min(halt.left if (halt := clock.halted) else minutes, MOST_DAYS * DAY)
    party = list(campaign.characters.at_peace().briefly())
    patients, now = patients_of(campaign, party, clock.regimens | dict(regimens)), clock.minutes
    outlooks = _outlooks(campaign, party, patients, now, -(-minutes // DAY))

    def chances(patient: AnyPatient) -> Text:
        if isinstance(patient, la_rochelle.Convalescent):
            return _bleeding(patient, minutes)
        chance = outlooks[patient.id].within(minutes)
        return _with_fate(patient, as_percent(chance) if chance else "")

    at_risk = [(each.name, text) for each in patients.values() if minutes and (text := chances(each))]
    return {"time": minutes and patients and duration(minutes), "at_risk": at_risk}


def _told(prospect: Prospect) -> Text:
    return phrase(
        "death {dies}, infection {infected}", dies=as_percent(prospect.dies), infected=as_percent(prospect.infected)
    )


def left_alone(patient: old_world.Convalescent, now: int) -> Text:
    return _told(if_left(patient, now))


def remedied(patient: old_world.Convalescent, way: Way, hands: list[tuple[Text, Sum]], now: int) -> dict[str, Any]:
    """`hands` are who may try it, with their targets, the likeliest first."""
    if not (prospects := [(name, if_remedied(patient, way, target, now)) for name, target in hands]):
        return {}
    best = prospects[0][1]
    bleeds = round(best.dies - best.dies_at_once, 9) > 0
    return {
        "best": _told(best),
        "at_once": bleeds and as_percent(best.dies_at_once),
        "rows": [(name, as_percent(each.dies), as_percent(each.infected)) for name, each in prospects],
    }
