"""What a game supplies to adventures: its tests, its awards, and what it can do with an NPC's figures."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.http import QueryDict

from adventures.welcome.starter import Starter
from campaigns.models import Campaign, LogEntry, Member
from common.dice import Dice
from common.errors import Refusal
from common.games import game_object
from common.phrases import Text, phrase
from sheets.models import Character

NOT_IN_THIS_GAME = phrase("This game has nothing like that.")


class Figure(NamedTuple):
    """A test that an NPC can make, with their chance in percent."""

    key: str
    label: Text
    chance: int


@dataclass(frozen=True)
class Abilities:
    """What an NPC's card shows besides the bestiary's stat block."""

    figures: list[Figure]
    # Wounds or Health: its name, how much is left, and the most.
    health: tuple[Text, int, int]
    injuries: Text = ""


class Opponent(NamedTuple):
    name: str
    profile: Any
    test: str


class AdventureGame:
    """The base of each game's part. By default it has no tests or awards, and NPCs have figures only for fights.

    A `profile` is in the class that the game has for a foe.
    """

    # The URL, by name, to which a sheet posts a test, and the field that holds the test's key.
    roll_page, roll_field = "", ""
    max_modifier = 0
    modifier_help: Text = ""
    award_label: Text = ""
    max_award = 0
    # The group of `npcs/names.toml` for a race that has none of its own.
    names = "human"
    starter: Starter | None = None

    def tests(self, campaign: Campaign) -> dict[str, Text]:
        """Returns the label of every test, by key."""
        return {}

    def is_conscious(self, sheet: Any) -> bool:
        return True

    def withdrawn_tests(self, campaign: Campaign) -> dict[str, Text]:
        """Returns the tests that are no longer offered, but that a note or a tracker may still name."""
        return {}

    def party(self, member: Member) -> Mapping[Character, Any]:
        """Returns the living characters who can be tested, each with what `chance` needs."""
        return {}

    def chance(self, sheet: Any, test: str, modifier: int) -> int | None:
        """Returns a character's chance in percent, or None if they cannot try."""
        return None

    def call(self, gm: Member, ids: Collection[str], test: str, modifier: int, *, secret: bool, call_id: str) -> None:
        """Calls for a test. `SheetHooks.on_tested` reports each roll under `call_id`."""
        raise Refusal(NOT_IN_THIS_GAME)

    def call_off(self, gm: Member, call_id: str) -> None:
        """Ends a call, if it still waits for anybody."""

    def award(self, gm: Member, ids: Collection[str], amount: int, reason: str) -> None:
        raise Refusal(NOT_IN_THIS_GAME)

    def outfitted(self, campaign: Campaign, profile: Any) -> Any:
        """Adds to a stored profile what a fight needs."""
        return profile

    def abilities(self, campaign: Campaign, profile: Any) -> Abilities | None:
        return None

    def spells(self, campaign: Campaign, profile: Any) -> list[dict[str, Any]]:
        """Lists an NPC's spells, each with the ways to cast it or with what prevents that."""
        return []

    def cast(self, gm: Member, npc_id: str, profile: Any, data: QueryDict, *, secret: bool) -> LogEntry:
        """Casts the spell that the form of an NPC's card names."""
        raise Refusal(NOT_IN_THIS_GAME)

    def roll_for(self, gm: Member, npc: Opponent, modifier: int, dice: Dice, *, secret: bool) -> LogEntry:
        raise Refusal(NOT_IN_THIS_GAME)

    def oppose(self, gm: Member, npc: Opponent, character_id: str, test: str, modifier: int, *, secret: bool) -> None:
        """Tests a character against an NPC. With no `test`, it picks the one that answers the NPC's."""
        raise Refusal(NOT_IN_THIS_GAME)

    def with_wounds_of(self, profile: Any, other: Any) -> Any:
        """Returns the profile with the wounds of a fighter, or of another profile."""
        return profile

    def after_step(self, profile: Any, before: Any, fighter: Any) -> Any:
        """Returns an NPC's profile after a step of a fight. `before` is their fighter before it, or None."""
        return self.with_wounds_of(profile, fighter)

    def with_health(self, profile: Any, left: int) -> Any:
        """Sets the Wounds or Health that are left. With all of them, every injury is gone too."""
        return profile

    def careers(self, campaign: Campaign) -> dict[str, Text]:
        """Returns the careers from which an NPC can be generated."""
        return {}

    def races(self, campaign: Campaign) -> dict[str, Text]:
        return {}

    def generated(self, campaign: Campaign, race: str, career: str, dice: Dice) -> tuple[Any, str, str]:
        """Rolls up somebody of a race and a career: their profile, belongings and purse."""
        raise Refusal(NOT_IN_THIS_GAME)

    def as_foe(self, campaign: Campaign, profile: Any) -> Any:
        """Turns the profile that a character has in a fight into one that the bestiary could hold."""
        return profile


def game_of(campaign: Campaign) -> AdventureGame:
    game: AdventureGame = game_object("adventures", campaign.game)
    return game
