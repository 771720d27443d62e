"""The party at a glance, what waits for the GM, and the treatments that the wounded can be offered."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from campaigns.models import Campaign, Member
from common.exact_odds import as_percent
from common.phrases import Name, Text, joined, phrase, signed
from common.web.fragments import unless_unchanged
from economy.rules.kit import Kit
from economy.rules.load import load_of
from economy.rules.money import CROWNS
from sheets.access import controls
from sheets.grid import Grid, Heading, grid_of, quick_calls
from sheets.models import Character, SkillTest
from sheets.old_world import grid_skills
from sheets.old_world.equipped import EquippedCharacter, bearer_of, equipped_with
from sheets.old_world.narration import at_difficulty, name_of_test
from sheets.old_world.pages.compendium import difficulties, test_options
from sheets.old_world.rules import treatment
from sheets.old_world.rules.adventurer import Adventurer
from sheets.old_world.rules.compendium import Compendium
from sheets.old_world.rules.entries import LABELS, MAIN, SHORT
from sheets.old_world.rules.ordeals import ordeals_due
from sheets.old_world.rules.profile import Profile, can_try, names_of, target_of
from sheets.old_world.rules.recovery import Convalescent
from sheets.old_world.rules.rolls import Sum
from sheets.old_world.rules.survival import Prospect, if_left, if_remedied
from sheets.old_world.rules.treatment import BURNING, REMEDIES, SUPPLIES, UNTESTED, WAYS, Healer, Way
from sheets.old_world.services.advancement import unspent
from sheets.old_world.services.rolls import open_calls
from sheets.old_world.stored import compendium_of, compendiums_of
from sheets.rules.courses import can_harm


@dataclass(frozen=True)
class Line:
    """One who is still being made has no profile."""

    character: Character
    profile: Profile | None
    called: bool = False

    @property
    def who(self) -> Text:
        if self.profile is None:
            return phrase("being made")
        sheet, book = self.profile.sheet, self.profile.book
        return joined([book.races[sheet.race].label, book.careers[sheet.career].label], " · ")

    @property
    def wounds(self) -> str:
        return f"{self.profile.wounds_left}/{self.profile.value('wounds')}" if self.profile else ""

    @property
    def health(self) -> tuple[int, int] | None:
        profile = self.profile
        return (0 if profile.sheet.body.dead else profile.wounds_left, profile.value("wounds")) if profile else None

    @property
    def alarms(self) -> list[Text]:
        if self.profile is None:
            return []
        body = self.profile.sheet.body
        if body.dead:
            return [phrase("dead")]
        found = {
            phrase("at death’s door"): body.doomed,
            phrase("unconscious"): body.state == "unconscious",
            phrase("bleeding"): body.has("bleeding"),
            phrase("a test is due"): self.called or bool(ordeals_due(self.profile.sheet)),
        }
        return [text for text, so in found.items() if so]

    @property
    def asks_for(self) -> Text:
        plan = self.profile.sheet.plan if self.profile and not self.profile.sheet.body.dead else None
        return self.profile.book.careers[plan.career].label if self.profile and plan and plan.asked else ""


def lines_of(characters: list[Character]) -> dict[str, Line]:
    books = compendiums_of({each.campaign_id for each in characters})
    called = set(SkillTest.objects.filter(character__in=characters, stored__isnull=True).values_list("character"))

    def line(character: Character) -> Line:
        sheet = character.sheet
        profile = Profile(sheet, books[character.campaign_id]) if isinstance(sheet, Adventurer) else None
        return Line(character, profile, (character.pk,) in called)

    return {each.pk: line(each) for each in characters}


def _glance(line: Line, kit: Kit, xp: int) -> dict[str, Any]:
    if line.profile is None:
        return {"who": line.who}
    body, load = line.profile.sheet.body, load_of(kit, bearer_of(line.character, line.profile))
    figures = [
        (LABELS["wounds"], line.wounds),
        (phrase("Fate"), body.fate),
        (phrase("Fortune"), body.fortune),
        (phrase("Insanity"), body.insanity),
        (phrase("XP"), xp),
        (phrase("Load"), f"{load.weight}/{load.limit}"),
        (phrase("Money"), CROWNS.coins(kit.coins)),
    ]
    # What is running says that he is infected, but nothing runs in a fight.
    told = ("bleeding",) if line.character.encounter_id else ("bleeding", "infected")
    lasting = [each.label for each in body.effects if each.kind not in told and not body.dead]
    slowed = [phrase("load: Movement {amount}", amount=signed(-load.lost))] if load.lost else []
    return {"who": line.who, "figures": figures, "alarms": line.alarms, "conditions": [*lasting, *slowed]}


def _tested(campaign: Campaign, book: Compendium) -> list[Heading]:
    """Returns the headings of the characteristics, and then of the skills that the GM has picked."""
    skills = ((key, name_of_test(names_of(book, key))) for key in grid_skills.picked(campaign.pk, book))
    return [*(Heading(key, SHORT[key], LABELS[key]) for key in MAIN), *(Heading(key, it, it) for key, it in skills)]


def _grid(
    book: Compendium, tested: list[Heading], party: list[Character], kits: Mapping[str, Kit], *, leads: bool
) -> Grid | None:
    tests = [each.key for each in tested]
    headings = [
        *tested[: len(MAIN)],
        Heading("", Name("characteristic", "TB"), Name("rule", "Toughness Bonus")),
        Heading("", phrase("Armour"), phrase("Armour on the body")),
        *tested[len(MAIN) :],
    ]

    def figures(character: Character) -> list[Text]:
        sheet, kit = character.sheet, kits[character.inventory_id]

        def work_out() -> list[Text]:
            equipped = equipped_with(character, sheet, book, kit)
            profile = equipped.profile
            chances = [str(target_of(profile, key).chance) if can_try(profile, key) else "–" for key in tests]
            soak = [str(profile.bonus("t")), str(equipped.armour["body"])]
            return [*chances[: len(MAIN)], *soak, *chances[len(MAIN) :]]

        return unless_unchanged(("grid", character.pk), (sheet, kit, book, tests), work_out)

    return grid_of("call_test", "test", headings, ((each, figures(each)) for each in party), leads=leads)


def tests_context(campaign: Campaign, lines: Mapping[str, Line], *, leads: bool) -> dict[str, Any]:
    book = next((each.profile.book for each in lines.values() if each.profile), None) or compendium_of(campaign.pk)
    return {
        "book": book,
        "living": [each.character for each in lines.values() if each.profile and not each.profile.sheet.body.dead],
        "requests": [each for each in lines.values() if each.asks_for],
        "calls": [
            (call, [(each.character, at_difficulty(names_of(book, each.test), each.modifier)) for each in tests])
            for call, tests in open_calls(campaign.pk).items()
        ],
        "tests": test_options(book) if leads else [],
        "difficulties": difficulties(),
        "quick": quick_calls(campaign.pk, "call_test", "test", _tested(campaign, book)),
    }


def context(campaign: Campaign, party: list[Character], kits: Mapping[str, Kit], *, leads: bool) -> dict[str, Any]:
    lines = lines_of(party)
    xp, tests = unspent(list(lines)), tests_context(campaign, lines, leads=leads)

    def glance(key: str, line: Line) -> dict[str, Any]:
        kit = kits[line.character.inventory_id]
        inputs = line, line.character.encounter_id, kit, xp[key]
        return unless_unchanged(("glance", key), inputs, lambda: _glance(line, kit, xp[key]))

    return tests | {
        "glances": {key: glance(key, line) for key, line in lines.items()},
        "grid": _grid(tests["book"], tests["quick"].headings, tests["living"], kits, leads=leads),
        "by_days": True,
    }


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


def _due(sheet: Adventurer) -> Text:
    if sheet.body.doomed:
        return phrase("A choice waits on the sheet: spend Fate, or die.")
    limb, mind = phrase("A test to save a limb waits on the sheet."), phrase("A test of sanity waits on the sheet.")
    return joined(dict.fromkeys(limb if each.at_risk else mind for each in ordeals_due(sheet)), " ")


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
        awake = [each for each in self.party.values() if each.sheet.body.is_able and not each.sheet.body.doomed]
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
            "due": "" if body.dead else _due(self.party[patient.id].sheet),
            "left_alone": "" if treatment.why_not(patient, "iron") else _told(if_left(patient, now)),
            "sickening": any(map(can_harm, body.effects)),
        }
