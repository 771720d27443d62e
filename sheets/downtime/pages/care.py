"""What can be done for each of the wounded, by one reader."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from django.shortcuts import get_object_or_404
from django.template.loader import render_to_string

from campaigns.hooks import Frame
from campaigns.log import Log
from campaigns.models import Member
from common.phrases import Text, joined, phrase
from economy.holdings import kits_of, pot_id_of
from economy.rules.kit import Kit
from sheets.access import controls
from sheets.downtime.pages import health
from sheets.downtime.patients import AnyPatient, patients_of
from sheets.la_rochelle.rules import recovery as la_rochelle
from sheets.la_rochelle.rules.rolls import Odds
from sheets.models import Character, Clock
from sheets.old_world.equipped import EquippedCharacter, equipped_characters
from sheets.old_world.rules import recovery as old_world
from sheets.old_world.rules import treatment
from sheets.old_world.rules.ordeals import ordeals_due
from sheets.old_world.rules.rolls import Sum
from sheets.old_world.rules.treatment import BURNING, REMEDIES, SUPPLIES, UNTESTED, WAYS, Healer, Way

# What the form offers for a doctor of the GM's.
DOCTORS_SKILL = Sum(50)


@dataclass(frozen=True)
class Ward:
    """An Old World party, as one member may use it."""

    member: Member
    party: dict[str, EquippedCharacter]
    pot: Kit

    def _stock(self, key: str, *standings: EquippedCharacter) -> int:
        kits = {each.character.pk: each.kit for each in standings if controls(self.member, each.character)}
        return sum(thing.count for kit in (*kits.values(), self.pot) for thing in kit.at_hand if thing.key == key)

    def _hands(self, patient: EquippedCharacter, way: Way) -> list[EquippedCharacter]:
        mine = controls(self.member, patient.character)
        awake = [each for each in self.party.values() if each.hero.body.is_able and not each.hero.body.doomed]
        return [each for each in awake if mine or (controls(self.member, each.character) and way not in BURNING)]

    def _healers(self, patient: EquippedCharacter, way: Way) -> tuple[list[tuple[str, Text]], Text]:
        """The likeliest first, or why there is none."""
        hands = [(each, Healer.of(each.character.name, each.profile).target(way)) for each in self._hands(patient, way)]
        able = [(each, target) for each, target in hands if target or way == "draught"]
        stocked = [pair for pair in able if way not in SUPPLIES or self._stock(SUPPLIES[way], patient, pair[0])]
        stocked.sort(key=lambda pair: -pair[1].total if pair[1] else 0)
        options: list[tuple[str, Text]] = [
            (each.character.pk, joined([each.character.name, f"{target.chance}%" if target else ""], " "))
            for each, target in stocked
        ]
        if able:
            return options, phrase("Neither they nor the party has any: {thing}.", thing=self._supply(way))
        if hands:
            return options, phrase("Nobody who can act has the Heal skill.")
        if way in BURNING and not controls(self.member, patient.character):
            return options, phrase("That is for this character’s own player to ask for.")
        return options, phrase("Nobody whom you can ask is able to act.")

    def _supply(self, way: Way) -> Text:
        return self.pot.measures.goods[SUPPLIES[way]].label if way in SUPPLIES else ""

    def _prospects(self, patient: old_world.Convalescent, way: Way, ids: list[str], now: int) -> dict[str, Any]:
        """In the hands of each who may try it."""
        healers = [Healer.of(self.party[key].character.name, self.party[key].profile) for key in ids]
        named: list[tuple[Text, Healer]] = [(each.name, each) for each in healers]
        if self.member.leads:
            doctor = phrase("A doctor with skill {skill}", skill=DOCTORS_SKILL.total)
            named.append((doctor, Healer("", DOCTORS_SKILL, DOCTORS_SKILL)))
        return health.remedied(patient, way, [(name, it) for name, each in named if (it := each.target(way))], now)

    def ways(self, patient: old_world.Convalescent, now: int) -> list[dict[str, Any]]:
        rows = []
        for way in (each for each in WAYS if each != "magic" or self.member.leads):
            healers, why_nobody = ([], "") if way == "magic" else self._healers(self.party[patient.id], way)
            barred = treatment.why_not(patient, way)
            row = {"way": way, "label": treatment.LABELS[way], "promise": treatment.promise(patient, way)}
            ids = [key for key, _label in healers]
            prospects = self._prospects(patient, way, ids, now) if way in REMEDIES and not barred else {}
            rows.append(
                row
                | {
                    "prospects": prospects,
                    "barred": barred,
                    "healers": healers,
                    "why_nobody": why_nobody,
                    "uses": self._supply(way),
                    "tested": way not in UNTESTED,
                }
            )
        return sorted(rows, key=lambda row: (bool(row["barred"]), not row["healers"]))


def _wounds(patient: la_rochelle.Convalescent) -> list[dict[str, Any]]:
    open_wounds = (part for part in la_rochelle.PARTS if patient.stage(part) in ("untested", "bleeding"))
    return [
        {"part": part, "stage": patient.stage(part), "chance": Odds(patient.health(part)).chance}
        for part in open_wounds
    ]


def _health(patient: AnyPatient) -> Text:
    if isinstance(patient, la_rochelle.Convalescent):
        return phrase("Health {left}/{most}", left=patient.profile.health, most=patient.profile.max_health)
    return phrase("Wounds {left}/{most}", left=patient.left, most=patient.build.wounds)


def _ward(member: Member, party: list[Character]) -> Ward:
    pot = pot_id_of(member.campaign_id)
    return Ward(member, equipped_characters(member.campaign, party), kits_of(member.campaign, [pot])[pot])


def cards(member: Member, ids: Collection[str]) -> str:
    campaign, clock = member.campaign, Clock.of(member.campaign_id)
    party = list(campaign.characters.in_the_party().briefly())
    patients = patients_of(campaign, party, clock.regimens)
    at_peace = {each.pk: patients[each.pk] for each in party if each.pk in patients and not each.scene}
    dying = health.if_nothing_is_done(campaign, party, at_peace, clock.minutes)
    ward = _ward(member, [each for each in party if not each.scene]) if campaign.is_old_world else None
    rows = []
    for character in (each for each in party if each.pk in patients and each.pk in ids):
        patient = patients[character.pk]
        row: dict[str, Any] = {"character": character, "health": _health(patient), "own": controls(member, character)}
        if not character.scene:
            row |= {"running": patient.running(clock.minutes), "dying": dying.get(character.pk)}
            if isinstance(patient, la_rochelle.Convalescent):
                row |= {"wounds": _wounds(patient), "dead": patient.health("man") < 0}
            elif ward:
                due = patient.body.doomed or ordeals_due(ward.party[character.pk].hero)
                ways = ward.ways(patient, clock.minutes) if member.plays else []
                needed = any(not each["barred"] for each in ways)
                row["locked"] = patient.body.locked
                row |= {"ways": ways if needed else [], "dead": patient.body.dead, "due": due and not patient.body.dead}
                if not treatment.why_not(patient, "iron"):
                    row["left_alone"] = health.left_alone(patient, clock.minutes)
        rows.append(row)
    rights = {"edits": member.plays, "leads": member.leads, "types_dice": member.may_type_dice}
    return render_to_string("sheets/downtime/care_cards.html", {"rows": rows, "feed": rights})


def reader(member_id: str) -> Member:
    return get_object_or_404(Member.objects.select_related("campaign", "user"), pk=member_id)


@dataclass(frozen=True)
class CareFeed:
    """It is personal, since who can treat whom depends on who is asking."""

    campaign_id: str
    member_id: str
    character_id: str

    def frame(self) -> Frame:
        member = reader(self.member_id)
        return {"care": cards(member, [self.character_id]), "log": Log(self.campaign_id, member.is_gm).latest(12)}
