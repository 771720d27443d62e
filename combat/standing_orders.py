"""Finds the standing orders that each fighter follows."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from django.db.models import QuerySet

from campaigns.prepared import prepared
from combat.games import game_of
from combat.models import Encounter, StandingOrders
from combat.protocols import SomeFight, SomeFighter
from combat.rules.standing_orders import BareOrders
from combat.rules.tactics import AutoScope
from sheets.awaited import played_in

ALL_FOES = "foes"


def one(fighter_id: str) -> str:
    """Returns the key of one fighter's orders. A character has the same id in every fight."""
    return f"fighter:{fighter_id}"


def all_named(name: str) -> str:
    return f"name:{name}"


def chain_of(fighter: SomeFighter, *, foe: bool) -> list[str]:
    """Returns the keys under which to look for a fighter's orders. The first that has any applies."""
    return [one(fighter.id), all_named(fighter.name), ALL_FOES] if foe else [one(fighter.id)]


@prepared
def _stored_in(campaign_id: str) -> QuerySet[StandingOrders, tuple[str, Any]]:
    return StandingOrders.objects.filter(campaign=campaign_id).values_list("subject", "stored")


def given_in(campaign_id: str, game: str) -> dict[str, BareOrders]:
    return {subject: game_of(game).orders.load(stored) for subject, stored in _stored_in(campaign_id)}


def foes_in(encounter: Encounter, fight: SomeFight) -> set[str]:
    """Returns the non-players' ids. A GM's character who has since been handed to a player is not one."""
    return {each.id for each in fight.fighters if not each.player} - played_in(encounter.campaign_id).keys()


@dataclass(frozen=True)
class Briefing:
    """The orders that each fighter of one fight follows. Fighters without orders are left out."""

    orders: Mapping[str, BareOrders]
    foes: set[str]

    @property
    def answering(self) -> set[str]:
        return {who for who, orders in self.orders.items() if orders.when != "asked"}

    @property
    def playing(self) -> set[str]:
        return {who for who, orders in self.orders.items() if orders.when == "play"}

    @property
    def for_a_run(self) -> AutoScope:
        return AutoScope(self.answering | self.foes, self.playing | self.foes, self.orders, hurried=self.foes)

    def standing_in_for(self, who: str) -> AutoScope:
        return AutoScope({who}, {who}, self.orders, hurried={who})


def briefing_of(encounter: Encounter, given: Mapping[str, BareOrders]) -> Briefing:
    fight = encounter.fight
    foes = foes_in(encounter, fight)
    chains = {each.id: [key for key in chain_of(each, foe=each.id in foes) if key in given] for each in fight.fighters}
    return Briefing({who: given[chain[0]] for who, chain in chains.items() if chain}, foes)
