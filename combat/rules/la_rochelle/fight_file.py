"""A fight as its set-up, its commands and its dice: format 1, as docs/fight-file.md describes it."""

from collections.abc import Iterable
from dataclasses import dataclass, field, fields
from itertools import islice
from typing import Annotated, Any, Literal

from annotated_types import Interval, Len, MaxLen
from pydantic import BaseModel

from campaigns.rules.dice import ListedDice
from campaigns.rules.house_rules import FightRules
from campaigns.rules.phrases import phrase
from campaigns.rules.refusal import Refusal
from campaigns.rules.stored import STRICT
from combat.rules.battlefield import Battlefield
from combat.rules.la_rochelle.commands import AnyCommand, Weapons
from combat.rules.la_rochelle.engine import apply
from combat.rules.la_rochelle.events import Event
from combat.rules.la_rochelle.fight import MAX_FIGHTERS, MAX_SIDES, Fight, Unit
from combat.rules.la_rochelle.fighter import Fighter, Recruit
from combat.rules.la_rochelle.play import Play
from combat.rules.la_rochelle.roster import enlist
from combat.rules.la_rochelle.step import speed_of
from combat.rules.la_rochelle.turns import move_on, to_act
from combat.rules.la_rochelle.units import draw_up
from economy.rules.la_rochelle.weapons import SHIELD
from sheets.rules.la_rochelle.profile import Key

MAX_COMMANDS = 20_000


class FightFile(BaseModel):
    model_config = STRICT

    format: Annotated[int, Interval(ge=1, le=1)]
    rules: Literal["la-rochelle"]
    name: Annotated[str, MaxLen(200)] = ""
    settings: FightRules = FightRules()
    map: Battlefield = Battlefield()
    mapless: bool = False
    weapons: Weapons = {}
    sides: Annotated[tuple[Key, ...], MaxLen(MAX_SIDES)] = ()
    numbers: dict[str, Annotated[int, Interval(ge=0, le=99_999)]] = {}
    fighters: Annotated[tuple[Recruit, ...], Len(1, MAX_FIGHTERS)]
    units: Annotated[tuple[Unit, ...], MaxLen(MAX_FIGHTERS)] = ()
    commands: Annotated[tuple[AnyCommand, ...], MaxLen(MAX_COMMANDS)] = ()


def set_up(file: FightFile) -> Play:
    """Refuses a set-up that cannot be, such as two men in one cell."""
    if not all(map(file.map.holds, file.map.marked)):
        raise Refusal(phrase("The map marks a cell that is outside it."))
    sides = tuple(dict.fromkeys(file.sides or [file.fighters[0].side]))
    empty = Fight(
        stage="fighting",
        settings=file.settings,
        weapons=dict(file.weapons),
        map=file.map,
        mapless=file.mapless,
        sides=sides,
        side_up=sides[0],
        numbers=dict(file.numbers),
    )
    play = Play(empty, ListedDice())
    for recruit in file.fighters:
        try:
            enlist(play, recruit, "e" if recruit.side == sides[0] else "w", file.weapons)
        except Refusal as refusal:
            raise Refusal(phrase("Fighter “{id}”: {reason}", id=recruit.id, reason=refusal.reason)) from None
    for unit in file.units:
        if any(member in other.members for other in play.fight.units for member in unit.members):
            raise Refusal(phrase("A fighter can be in only one unit."), "press")
        draw_up(play, unit)
    if to_act(play.fight):
        play.tell("turn", round=1, side=sides[0])
    move_on(play)
    return play


def as_recruit(fighter: Fighter) -> Recruit:
    return Recruit(**{each.name: getattr(fighter, each.name) for each in fields(Recruit)})


def written_down(name: str, opening: Fight, commands: Iterable[AnyCommand]) -> FightFile:
    listed = tuple(islice(commands, MAX_COMMANDS + 1))
    if len(listed) > MAX_COMMANDS:
        raise Refusal(
            phrase("A fight file holds at most {limit} commands. Export the log instead.", limit=MAX_COMMANDS)
        )
    return FightFile(
        format=1,
        rules="la-rochelle",
        name=name,
        settings=opening.settings,
        map=opening.map,
        mapless=opening.mapless,
        weapons=opening.weapons,
        sides=opening.sides,
        numbers=opening.numbers,
        fighters=tuple(map(as_recruit, opening.fighters)),
        units=opening.units,
        commands=listed,
    )


@dataclass
class Replay:
    fight: Fight
    told: list[tuple[str, list[Event]]]  # each command's prose and events
    chances: list[int] = field(default_factory=list)
    queue: list[int] = field(default_factory=list)
    refused: int | None = None
    refusal: Refusal | None = None


def replay(file: FightFile) -> Replay:
    opening = set_up(file)
    result = Replay(opening.fight, [("", opening.events)])
    for number, command in enumerate(file.commands, 1):
        dice = ListedDice([*result.queue, *command.dice], typed=command.typed)
        try:
            result.fight, events = apply(result.fight, command, dice)
        except Refusal as refusal:
            result.refused, result.refusal = number, refusal
            break
        result.told.append((command.prose, events))
        result.chances += dice.chances
        result.queue = dice.unused
    return result


def outcome(result: Replay) -> dict[str, Any]:
    fight = result.fight
    return {
        "round": fight.round,
        "to_act": [fighter.id for fighter in to_act(fight)],
        "chances": result.chances,
        "unused_dice": len(result.queue),
        "refused": result.refused,
        "reason": str(result.refusal.reason) if result.refusal else None,
        "fighters": {fighter.id: _standing(fight, fighter) for fighter in fight.fighters},
    }


def _standing(fight: Fight, fighter: Fighter) -> dict[str, Any]:
    return {
        "health": fighter.health,
        "state": fighter.state,
        "at": None if fight.mapless else list(fighter.at),
        "speed": speed_of(fight, fighter),
        "shield": fighter.shield_left if fighter.off_hand == SHIELD else None,
        "horse_health": fighter.horse.health if fighter.horse else None,
        "pending": len(fight.hits_on(fighter)),
        **({"left": fighter.left} if fighter.left else {}),
    }
