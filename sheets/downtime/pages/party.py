"""The GM's screen: the clock, the party at a glance, and what waits for him."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from django.db.models import Sum
from django.shortcuts import get_object_or_404
from django.template.loader import render_to_string

from campaigns.hooks import Frame
from campaigns.log import Log
from campaigns.models import Campaign, Member
from common.phrases import Text, figure, phrase
from economy.holdings import kits_and_pot
from economy.rules.kit import Kit
from sheets.downtime.pages.health import if_nothing_is_done
from sheets.downtime.patients import AnyPatient, patients_of
from sheets.games import game_of
from sheets.la_rochelle.rules.changes import LABELS
from sheets.la_rochelle.rules.profile import STATES
from sheets.la_rochelle.rules.stats import STATS
from sheets.la_rochelle.rules.wounds import LIMBS
from sheets.models import Character, Clock, Passage, PointsEntry
from sheets.old_world.pages import party as old_world
from sheets.rules.clock import Danger, Regimen, duration, moment
from sheets.rules.larder import Larder

SOURCES = {"given": phrase("provided"), "packs": phrase("from the packs"), "none": phrase("none")}


def _la_rochelle(party: list[Character], kits: Mapping[str, Kit]) -> dict[str, Any]:
    points = dict(PointsEntry.objects.filter(character__in=party).values_list("character").annotate(Sum("amount")))
    glances = {}
    for character in party:
        profile, kit = character.profile, kits[character.inventory_id]
        figures: list[tuple[Text, object]] = [(LABELS["health"], f"{figure(profile.health)}/{profile.max_health}")]
        figures += [
            (phrase("Horse"), f"{figure(horse.health)}/{horse.max_health}") for horse in [profile.horse] if horse
        ]
        figures += [
            (phrase("Money"), kit.measures.coinage.coins(kit.coins)),
            (phrase("Points"), points.get(character.pk, 0)),
        ]
        hurts = [
            phrase("{what}: {count}", what=LABELS[limb], count=count)
            for limb in LIMBS.values()
            if (count := getattr(profile, limb))
        ]
        glances[character.pk] = {
            "figures": figures,
            "alarms": ([STATES[profile.state]] if profile.health < 1 else []) + hurts,
            "conditions": [each.label for each in profile.conditions],
        }
    return {"glances": glances, "living": [each for each in party if each.profile.health >= 0], "stats": STATS.values()}


def _clock(clock: Clock, party: list[Character], kits: Mapping[str, Kit], leads: bool) -> dict[str, Any]:
    halt = clock.halted
    found: dict[str, Any] = {
        "clock": clock,
        "now": moment(clock.minutes),
        "halt": halt,
        "left": halt and duration(halt.left),
    }
    if not leads:
        return found
    larder, regimens = Larder(kits), clock.regimens

    def stores(inventory_id: str) -> tuple[int, int]:
        return larder.days_for(inventory_id, "food"), larder.days_for(inventory_id, "water")

    return found | {
        "regimens": [(each, regimens.get(each.pk, Regimen()), *stores(each.inventory_id)) for each in party],
        "pot_stores": next((stores(key) for key, kit in kits.items() if not kit.person), None),
        "sources": SOURCES,
        "undoes": Passage.objects.filter(campaign=clock.campaign_id).exists(),
    }


def _still_ahead(clock: Clock, patients: Mapping[str, AnyPatient]) -> list[Danger]:
    """Of what the clock halted for, less what has been treated or settled since, and those who have left."""
    halted_for = {(each.id, each.peril) for each in clock.halted.dangers} if clock.halted else set()
    ahead = (each.doom or each.dangers(clock.minutes + 1, Larder()) for each in patients.values() if halted_for)
    return [each for dangers in ahead for each in dangers if (each.id, each.peril) in halted_for]


@dataclass(frozen=True)
class PartyFeed:
    campaign_id: str
    gm: bool
    leads: bool

    @classmethod
    def of(cls, member: Member) -> "PartyFeed":
        return cls(member.campaign_id, member.is_gm, member.leads)

    def frame(self) -> Frame:
        campaign, clock = get_object_or_404(Campaign, pk=self.campaign_id), Clock.of(self.campaign_id)
        everybody = list(campaign.characters.briefly().select_related("owner"))
        party = [each for each in everybody if each.is_active]
        kits = kits_and_pot(campaign, [each.inventory_id for each in party])
        context = (
            old_world.context(campaign, party, self.leads, kits) if campaign.is_old_world else _la_rochelle(party, kits)
        )
        patients = patients_of(campaign, [each for each in party if not each.scene], clock.regimens)
        dying = if_nothing_is_done(campaign, party, patients, clock.minutes)
        at_peace = [each for each in context["living"] if not each.scene]
        context |= _clock(clock, at_peace, kits if campaign.is_old_world else {}, self.leads) | {
            "feed": self,
            "game": game_of(campaign),
            "dangers": _still_ahead(clock, patients),
            "old_world": campaign.is_old_world,
            "rows": [
                (
                    each,
                    context["glances"][each.pk],
                    patients[each.pk].running(clock.minutes) if each.pk in patients else [],
                    dying.get(each.pk),
                )
                for each in party
            ],
            "gone": [
                each
                for each in everybody
                if not each.is_active and (self.gm or each.status == Character.Status.RETIRED)
            ],
        }
        return {
            "party": render_to_string("sheets/downtime/party.html", context),
            "log": Log(self.campaign_id, self.gm).latest(20),
        }
