"""The live pages of one Old World character, as one audience sees them."""

from collections.abc import Callable
from dataclasses import asdict, dataclass
from typing import Any

from django.template.loader import render_to_string

from campaigns.hooks import Frame
from campaigns.log import Log
from campaigns.models import Member
from sheets.la_rochelle.page import SheetFeed
from sheets.models import Character
from sheets.old_world.equipped import EquippedCharacter, equipped_character
from sheets.old_world.fields import HeroField
from sheets.old_world.pages import advance, career, creation, prompts, sheet
from sheets.old_world.pages.party import Line
from sheets.old_world.rules.creation import Making

TABS: dict[str, Callable[[SheetFeed, EquippedCharacter, int], dict[str, Any]]] = {
    "sheet": sheet.context,
    "advance": advance.context,
    "career": career.context,
}


@dataclass(frozen=True)
class OldWorldSheetFeed(SheetFeed):
    tab: str = "sheet"

    @classmethod
    def at(cls, member: Member, character: Character, tab: str) -> "OldWorldSheetFeed":
        return cls(**asdict(SheetFeed.of(member, character)), tab=tab)

    def frame(self) -> Frame:
        character = self.character()
        context = {"feed": self, "character": character, "name": HeroField("name", character, None), "old_world": True}
        log, hero = Log(self.campaign_id, self.gm).latest(12), character.hero
        if isinstance(hero, Making):
            context |= creation.context(character, hero) | {"line": Line(character, None)}
            page = "paper" if hero.as_he_stands else "making"
            return {"sheet": render_to_string(f"sheets/old_world/{page}.html", context), "prompts": "", "log": log}
        standing, xp = equipped_character(character.campaign, character), character.xp
        context |= {"tab": self.tab, "line": Line(character, standing.profile), "hero": hero, "xp": xp}
        asked = prompts.context(standing) if self.edits else {}
        return {
            "sheet": render_to_string(
                f"sheets/old_world/{self.tab}.html", context | TABS[self.tab](self, standing, xp)
            ),
            "prompts": render_to_string("sheets/old_world/prompts.html", context | asked)
            if any(asked.values())
            else "",
            "log": log,
        }
