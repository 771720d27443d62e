"""The house rules of an Old World campaign."""

from dataclasses import dataclass
from typing import Literal

from common.phrases import phrase

Overload = Literal["full", "started", "off"]
PouchWeight = Literal["empty", "full"]
FeintCost = Literal["full", "half"]
StancesEnd = Literal["round", "next_turn"]
UlricsFury = Literal["players", "all", "off"]
SuddenDeath = Literal["minor", "none"]

OVERLOAD = {
    "full": phrase("for each full 50 over the limit"),
    "started": phrase("for each 50 over the limit, or part of it"),
    "off": phrase("never"),
}
POUCH_WEIGHT = {
    "empty": phrase("weigh on top of the pouch"),
    "full": phrase("add nothing to the pouch’s weight"),
}
FIGHT_LABELS = {
    "feint_cost": phrase("A feint takes"),
    "stances_end": phrase("An all-out attack and a parrying stance last"),
    "ulrics_fury": phrase("Ulric’s Fury is for"),
    "sudden_death": phrase("Critical hits are sudden death for"),
    "hide_foe_numbers": phrase("Hide foes’ numbers from players"),
    "hide_odds": phrase("Hide the charts of odds from players"),
}
FIGHT_CHOICES = {
    "feint_cost": {"full": phrase("a full action"), "half": phrase("a half action")},
    "stances_end": {"round": phrase("until the round ends"), "next_turn": phrase("until the fighter’s next turn")},
    "ulrics_fury": {"players": phrase("players only"), "all": phrase("everybody"), "off": phrase("nobody at all")},
    "sudden_death": {
        "minor": phrase("non-players who have no Fate"),
        "none": phrase("only those whom an earlier critical has doomed to it"),
    },
}


@dataclass(frozen=True, kw_only=True)
class OldWorldFightRules:
    """The house rules that a fight copies when it starts."""

    feint_cost: FeintCost = "full"
    stances_end: StancesEnd = "round"
    ulrics_fury: UlricsFury = "players"
    sudden_death: SuddenDeath = "minor"
    hide_foe_numbers: bool = False
    hide_odds: bool = False


@dataclass(frozen=True, kw_only=True)
class OldWorldRules(OldWorldFightRules):
    typed_dice: bool = False
    career_needs_advances: bool = False
    overload: Overload = "full"
    pouch_weight: PouchWeight = "empty"
    infection_penalty: int = 10

    @property
    def for_fights(self) -> OldWorldFightRules:
        return OldWorldFightRules(**{name: getattr(self, name) for name in OldWorldFightRules.__dataclass_fields__})
