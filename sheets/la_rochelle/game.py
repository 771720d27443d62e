from typing import Any

from sheets.games import SheetGame, Templates
from sheets.la_rochelle.rules.profile import Profile
from sheets.models import PROFILE, Character


class LaRochelle(SheetGame):
    templates = Templates("sheets/la_rochelle")

    def new_sheet(self) -> dict[str, Any]:
        return PROFILE.dump(Profile())

    def is_dead(self, character: Character) -> bool:
        return character.profile.state == "dead"


GAME = LaRochelle()
