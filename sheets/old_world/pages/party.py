"""The party at a glance, with what waits for the GM."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from campaigns.models import Campaign
from common.phrases import Text, joined, phrase, signed
from economy.old_world.rules.burden import load_of
from economy.rules.kit import Kit
from economy.rules.money import CROWNS
from sheets.models import Character, SkillTest
from sheets.old_world.book import compendium_of, compendiums_of
from sheets.old_world.equipped import bearer_of
from sheets.old_world.narration import at_difficulty
from sheets.old_world.pages.options import difficulties, test_options
from sheets.old_world.rules.adventurer import Adventurer
from sheets.old_world.rules.characteristics import LABELS
from sheets.old_world.rules.ordeals import ordeals_due
from sheets.old_world.rules.profile import Profile
from sheets.old_world.rules.targets import names_of
from sheets.old_world.services.advancement import unspent
from sheets.old_world.services.calls import open_calls


@dataclass(frozen=True)
class Line:
    """One who is still being made has no profile."""

    character: Character
    sheet: Profile | None
    called: bool = False

    @property
    def who(self) -> Text:
        if self.sheet is None:
            return phrase("being made")
        hero, book = self.sheet.hero, self.sheet.book
        return joined([book.races[hero.race].label, book.careers[hero.career].label], " · ")

    @property
    def wounds(self) -> str:
        return f"{self.sheet.wounds_left}/{self.sheet.value('wounds')}" if self.sheet else ""

    @property
    def alarms(self) -> list[Text]:
        if self.sheet is None:
            return []
        body = self.sheet.hero.body
        if body.dead:
            return [phrase("dead")]
        found = {
            phrase("at death’s door"): body.doomed,
            phrase("unconscious"): body.state == "unconscious",
            phrase("bleeding"): body.has("bleeding"),
            phrase("a test is due"): self.called or bool(ordeals_due(self.sheet.hero)),
        }
        return [text for text, so in found.items() if so]

    @property
    def asks_for(self) -> Text:
        plan = self.sheet.hero.plan if self.sheet and not self.sheet.hero.body.dead else None
        return self.sheet.book.careers[plan.career].label if self.sheet and plan and plan.asked else ""


def lines_of(characters: list[Character]) -> dict[str, Line]:
    books = compendiums_of({each.campaign_id for each in characters})
    called = set(SkillTest.objects.filter(character__in=characters, stored__isnull=True).values_list("character"))

    def line(character: Character) -> Line:
        hero = character.hero
        sheet = Profile(hero, books[character.campaign_id]) if isinstance(hero, Adventurer) else None
        return Line(character, sheet, (character.pk,) in called)

    return {each.pk: line(each) for each in characters}


def _glance(line: Line, kit: Kit, xp: int) -> dict[str, Any]:
    if line.sheet is None:
        return {"who": line.who}
    body, load = line.sheet.hero.body, load_of(kit, bearer_of(line.character, line.sheet))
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
    told = ("bleeding",) if line.character.scene else ("bleeding", "infected")
    lasting = [each.label for each in body.effects if each.kind not in told and not body.dead]
    lasting += [each.label for each in body.conditions if not body.dead]
    slowed = [phrase("load: Movement {amount}", amount=signed(-load.lost))] if load.lost else []
    return {"who": line.who, "figures": figures, "alarms": line.alarms, "conditions": [*lasting, *slowed]}


def context(campaign: Campaign, party: list[Character], kits: Mapping[str, Kit], *, leads: bool) -> dict[str, Any]:
    lines = lines_of(party)
    book = next((each.sheet.book for each in lines.values() if each.sheet), None) or compendium_of(campaign.pk)
    xp = unspent(list(lines))
    return {
        "glances": {key: _glance(line, kits[line.character.inventory_id], xp[key]) for key, line in lines.items()},
        "living": [each.character for each in lines.values() if each.sheet and not each.sheet.hero.body.dead],
        "requests": [each for each in lines.values() if each.asks_for],
        "calls": [
            (call, [(each.character, at_difficulty(names_of(book, each.test), each.modifier)) for each in tests])
            for call, tests in open_calls(campaign.pk).items()
        ],
        "tests": test_options(book) if leads else [],
        "difficulties": difficulties(),
    }
