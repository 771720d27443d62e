"""What each game does around its engine when people play at the page."""

from typing import Any, Protocol

from campaigns.models import Campaign, Game, Member
from combat.bestiary import Entry
from combat.la_rochelle.services import fights
from combat.models import Encounter
from combat.old_world.services import fights as old_world
from combat.protocols import Frozen
from combat.services.given import Given, Newcomer
from combat.services.steps import AnyDraft


class FightService(Protocol):
    def house_rules(self, campaign: Campaign) -> Frozen:
        """Those that a fight copies."""

    def change_rules(self, draft: AnyDraft, settings: Any, *, fresh_weapons: bool) -> None: ...

    def check_may_give(self, member: Member, fight: Any, commands: tuple[Any, ...]) -> None: ...

    def check_room(self, fight: Any, count: int, /) -> None: ...

    def meaning(self, fight: Any, by: str, commands: tuple[Any, ...]) -> object:
        """All that must be as it was for a stale command to stand."""

    def follows_a_secret(self, encounter: Encounter, command: Any) -> bool:
        """Whether telling the players its dice would give a secret roll away."""

    def carry_out(self, draft: AnyDraft, commands: tuple[Any, ...], given: Given) -> None:
        """Does one button's commands, and whatever then has only one outcome."""

    def join(self, draft: AnyDraft, side: str, newcomers: list[Newcomer[Any]]) -> None: ...

    def update_foe(self, draft: AnyDraft, fighter: Any, old: Entry, new: Entry) -> None:
        """Gives him the new entry's name and figures, if he has the old one's."""


REFEREES: dict[str, FightService] = {Game.LA_ROCHELLE: fights, Game.OLD_WORLD: old_world}
