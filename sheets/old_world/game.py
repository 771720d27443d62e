from typing import Any

from common.phrases import phrase
from sheets.games import SheetGame, Templates
from sheets.models import HERO, Character
from sheets.old_world.rules.adventurer import Adventurer
from sheets.old_world.rules.creation import Making


class OldWorld(SheetGame):
    templates = Templates("sheets/old_world")
    tabs = {"advance": phrase("Advance"), "career": phrase("Career"), "paths": phrase("Paths")}

    def new_sheet(self) -> dict[str, Any]:
        return HERO.dump(Making(kind="making"))

    def is_dead(self, character: Character) -> bool:
        return isinstance(hero := character.hero, Adventurer) and hero.body.dead


GAME = OldWorld()
