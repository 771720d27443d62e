"""Each game's way of keeping a fight and its characters' sheets in agreement."""

from collections.abc import Mapping, Sequence
from typing import Any, Protocol

from campaigns.models import Game, Member
from combat.la_rochelle.services import sheet_sync
from combat.models import Encounter
from combat.old_world.services import sheet_sync as old_world
from combat.protocols import SomeCommand
from combat.services.seats import Known, Written
from sheets.models import Character


class SheetSync(Protocol):
    def as_they_stand(self, characters: list[Character]) -> Mapping[str, tuple[Any, dict[str, Any]]]:
        """Each one's profile for a fight, and what the fight is to remember of his sheet."""

    def news_from_sheets(self, encounter: Encounter, fight: Any, known: Known) -> tuple[Sequence[SomeCommand], Known]:
        """Overrides for whatever changed on a sheet since the fight last looked, and the sheets as they are now."""

    def write_through(self, encounter: Encounter, fight: Any, known: Known, member: Member) -> tuple[Written, Known]:
        """Writes to the sheets what has befallen their fighters, and says what that added."""

    def take_back(self, encounter: Encounter, written: Written, restored: Known, member: Member) -> None:
        """Subtracts what a step added."""


KEEPERS: dict[str, SheetSync] = {Game.LA_ROCHELLE: sheet_sync, Game.OLD_WORLD: old_world}
