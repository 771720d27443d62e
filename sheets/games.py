"""What a game must supply to the `sheets` app. Each game subclasses `SheetGame` in its own `game` module."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from campaigns.models import Campaign
from common.games import game_object
from common.phrases import Text
from sheets.models import Character


@dataclass(frozen=True)
class Templates:
    """Finds a template by name: the game's own if it has one, and otherwise the one in `sheets/base`."""

    folder: str

    def __getitem__(self, name: str) -> list[str]:
        return [f"{self.folder}/{name}.html", f"sheets/base/{name}.html"]


class SheetGame(ABC):
    """Only `new_sheet` has no default. With the defaults, a character has a name, a biography, notes and a kit."""

    templates = Templates("sheets/base")
    # More pages of a character: their labels, by URL name.
    tabs: Mapping[str, Text] = {}

    @abstractmethod
    def new_sheet(self) -> dict[str, Any]:
        """Returns `Character.stored` for a new character."""

    def is_dead(self, character: Character) -> bool:
        return False


def game_of(campaign: Campaign | str) -> SheetGame:
    """Takes a campaign, or the key of its game."""
    game: SheetGame = game_object("sheets", campaign if isinstance(campaign, str) else campaign.game)
    return game
