"""Fighters take turns to punch. A d6 of 4 or more costs the target 1 Stamina, and at 0 he is down."""

from dataclasses import dataclass, field, replace
from typing import Any, Literal

from combat.rules.battlefield import Battlefield, Cell
from combat.rules.commands import Action, Command
from combat.rules.narration import Named
from combat.rules.roster import FOES, PLAYERS, Stage
from common.errors import Refusal
from common.log_lines import Line, Story


@dataclass(frozen=True)
class Profile:
    stamina: int = 1


@dataclass(frozen=True, kw_only=True)
class Fighter:
    id: str
    name: str
    side: str
    at: Cell
    player: bool
    stamina: int
    hidden = helpless = False

    @property
    def label(self):
        return self.name

    @property
    def fighting(self):
        return self.stamina > 0

    @property
    def state(self):
        return "up" if self.fighting else "unconscious"


@dataclass(frozen=True)
class Settings:
    hide_odds: bool = False


@dataclass(frozen=True, kw_only=True)
class Fight:
    stage: Stage = "muster"
    round: int = 1
    settings: Settings = field(default_factory=Settings)
    map: Battlefield = field(default_factory=Battlefield)
    mapless: bool = False
    fighters: tuple[Fighter, ...] = ()
    acted: tuple[str, ...] = ()
    sides = (PLAYERS, FOES)

    def find(self, fighter_id):
        return next((each for each in self.fighters if each.id == fighter_id), None)

    fighter = find

    @property
    def sides_standing(self):
        return [side for side in self.sides if any(each.fighting and each.side == side for each in self.fighters)]

    @property
    def decided(self):
        return len(self.sides_standing) < 2

    @property
    def up(self):
        waiting = [each for each in self.fighters if each.fighting and each.id not in self.acted]
        return waiting[:1] if self.stage == "fighting" and not self.decided else []


@dataclass(frozen=True, kw_only=True)
class Join(Command):
    do: Literal["join"]
    fighters: tuple[Fighter, ...]


@dataclass(frozen=True, kw_only=True)
class SetStage(Command):
    do: Literal["start", "end_fight"]


@dataclass(frozen=True, kw_only=True)
class Punch(Action):
    do: Literal["punch"]
    target: str


@dataclass(frozen=True)
class Event:
    kind: str
    who: Named | None = None
    facts: dict[str, Any] = field(default_factory=dict)


def punch_by(fight, fighter):
    target = next(each for each in fight.fighters if each.fighting and each.side != fighter.side)
    return Punch(do="punch", by=fighter.id, target=target.id)


def apply(fight, command, dice):
    if command.do == "join":
        events = [Event("join", Named(each.id, each.name)) for each in command.fighters]
        return replace(fight, fighters=fight.fighters + command.fighters), events
    if command.do != "punch":
        return replace(fight, stage="fighting" if command.do == "start" else "over"), [Event(command.do)]
    fighter, target = fight.find(command.by), fight.find(command.target)
    if fighter not in fight.up:
        raise Refusal("Wait for your turn.")
    hit = dice.roll(6, "a punch") >= 4
    fighters = tuple(replace(each, stamina=each.stamina - hit) if each == target else each for each in fight.fighters)
    fight = replace(fight, fighters=fighters, acted=(*fight.acted, fighter.id))
    if not (fight.up or fight.decided):
        fight = replace(fight, round=fight.round + 1, acted=())
    return fight, [Event("hit" if hit else "miss", Named(fighter.id, fighter.name), {"whom": target.name})]


WORDS = {
    "join": "{who} rolls up his sleeves.",
    "start": "The brawl is on.",
    "hit": "{who} punches {whom}.",
    "miss": "{who} swings wide of {whom}.",
    "end_fight": "The brawl is done.",
}


def story(events):
    return Story(tuple(Line(WORDS[each.kind].format(who=each.who and each.who.name, **each.facts)) for each in events))
