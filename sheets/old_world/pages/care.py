"""The treatments that one member can offer the wounded, with their chances."""

from dataclasses import dataclass
from typing import Any

from campaigns.models import Member
from common.exact_odds import as_percent
from common.phrases import Text, joined, phrase
from economy.rules.kit import Kit
from sheets.access import controls
from sheets.old_world.equipped import EquippedCharacter
from sheets.old_world.rules import treatment
from sheets.old_world.rules.ordeals import ordeals_due
from sheets.old_world.rules.recovery import Convalescent
from sheets.old_world.rules.rolls import Sum
from sheets.old_world.rules.survival import Prospect, if_left, if_remedied
from sheets.old_world.rules.treatment import BURNING, REMEDIES, SUPPLIES, UNTESTED, WAYS, Healer, Way

# What the form offers for a doctor of the GM's.
DOCTORS_SKILL = Sum(50)


def _told(prospect: Prospect) -> Text:
    return phrase(
        "death {dies}, infection {infected}", dies=as_percent(prospect.dies), infected=as_percent(prospect.infected)
    )


def _remedied(patient: Convalescent, way: Way, hands: list[tuple[Text, Sum]], now: int) -> dict[str, Any]:
    """Works out what a remedy may lead to. `hands` are who may try it, with their targets, the likeliest first."""
    if not (prospects := [(name, if_remedied(patient, way, target, now)) for name, target in hands]):
        return {}
    best = prospects[0][1]
    bleeds = round(best.dies - best.dies_at_once, 9) > 0
    return {
        "best": _told(best),
        "at_once": bleeds and as_percent(best.dies_at_once),
        "rows": [(name, as_percent(each.dies), as_percent(each.infected)) for name, each in prospects],
    }


@dataclass(frozen=True)
class Treatments:
    """Who in the party can treat whom, and with what, as far as this member may ask."""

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
        """Returns the possible healers, the likeliest first, and the reason to give if there are none."""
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

    def _prospects(self, patient: Convalescent, way: Way, ids: list[str], now: int) -> dict[str, Any]:
        """Returns the chances of a remedy for each healer who may try it."""
        healers = [Healer.of(self.party[key].character.name, self.party[key].profile) for key in ids]
        named: list[tuple[Text, Healer]] = [(each.name, each) for each in healers]
        if self.member.leads:
            doctor = phrase("A doctor with skill {skill}", skill=DOCTORS_SKILL.total)
            named.append((doctor, Healer("", DOCTORS_SKILL, DOCTORS_SKILL)))
        return _remedied(patient, way, [(name, it) for name, each in named if (it := each.target(way))], now)

    def _ways(self, patient: Convalescent, now: int) -> list[dict[str, Any]]:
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

    def card(self, patient: Convalescent, now: int) -> dict[str, Any]:
        body, ways = patient.body, self._ways(patient, now) if self.member.plays else []
        return {
            "ways": ways if any(not each["barred"] for each in ways) else [],
            "locked": body.locked,
            "dead": body.dead,
            "due": (body.doomed or ordeals_due(self.party[patient.id].hero)) and not body.dead,
            "left_alone": "" if treatment.why_not(patient, "iron") else _told(if_left(patient, now)),
        }
