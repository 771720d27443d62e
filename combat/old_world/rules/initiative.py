"""Rolls surprise and initiative, and keeps the order of turns."""

from dataclasses import fields
from typing import Any

from combat.old_world.rules.actions import ActionType, check_needs, refuse
from combat.old_world.rules.commands import PlainTest, RollForFoes, RollInitiative
from combat.old_world.rules.fight import Fight, Task
from combat.old_world.rules.fighter import Fighter, Recruit
from combat.old_world.rules.fortune import pay_fortune
from combat.old_world.rules.play import Play, Tasks
from combat.old_world.rules.targets import bare, said, target_of
from common.errors import Refusal
from common.phrases import Name, phrase
from sheets.old_world.rules.compendium import CORE

INITIATIVE = Name("rule", "initiative")
NOTICE = Name("rule", "Perception, against surprise")
SIXTH_SENSE = CORE.talents["sixth-sense"].label
_RECRUIT = [each.name for each in fields(Recruit)]


def as_recruit(fighter: Fighter) -> dict[str, Any]:
    return {name: getattr(fighter, name) for name in _RECRUIT}


def take_by_surprise(play: Play, side: str) -> None:
    if not any(fighter.side == side for fighter in play.fight.fighters):
        raise Refusal(phrase("Nobody is on the side “{side}”, so it cannot be surprised.", side=side), "initiative")
    testing = [each for each in play.fight.seen if each.side == side and "mindless" not in each.traits]
    for fighter in testing:
        play.change(fighter, must_notice=True)


def note_flight(play: Play, fighter: Fighter) -> None:
    if fighter.knows("flier") or fighter.knows("hoverer"):
        play.tell("flight", fighter)


def take_place(play: Play, fighter: Fighter) -> None:
    """Puts a fighter into the order: by initiative, then Agility, then who joined first. Nobody else moves."""
    fight = play.fight
    joined = {each.id: place for place, each in enumerate(fight.fighters)}

    def rank(each: Fighter) -> tuple[int, int, int]:
        return -(each.initiative or 0), -each.value("ag"), joined[each.id]

    others = [each for each in fight.in_order if each.id != fighter.id]
    place = next((place for place, each in enumerate(others) if rank(fighter) < rank(each)), len(others))
    play.alter(order=tuple(each.id for each in (*others[:place], fighter, *others[place:])))


def has_missed_his_turn(fight: Fight, fighter: Fighter) -> bool:
    return any(each.acted for each in fight.in_order[fight.order.index(fighter.id) + 1 :])


def give_initiative(play: Play, fighter: Fighter, faces: list[int], *, springs: bool = False) -> None:
    """Sets his initiative. If his place has gone by he waits for the next round, unless he `springs` from hiding."""
    agility = fighter.value("ag")
    fighter = play.change(fighter, initiative=agility + sum(faces))
    take_place(play, fighter)
    if not springs and has_missed_his_turn(play.fight, fighter):
        play.change(fighter, acted=True)
    play.tell("initiative", fighter, numbers={"agility": agility, "faces": faces, "typed": play.dice.typed})


def roll_for(play: Play, fighters: list[Fighter], *, shared: bool = False, springs: bool = False) -> None:
    dice: dict[object, int] = {}
    for fighter in (each for each in fighters if each.initiative is None and each.fighting):
        band = (fighter.side, fighter.name) if shared and fighter.name else fighter.id
        dice[band] = dice.get(band) or play.die(fighter, 10, INITIATIVE)
        give_initiative(play, fighter, [dice[band]], springs=springs)


@ActionType("roll_initiative", Name("action", "Roll initiative"))
def roll_initiative(play: Play, command: RollInitiative) -> None:
    fighter = play[command.by]
    if fighter.initiative is not None:
        raise refuse(phrase("{name} already has an initiative. It is rolled once."), fighter, "initiative")
    if not fighter.fighting:
        raise refuse(phrase("{name} is out of the fight."), fighter)
    if command.fortune:
        pay_fortune(play, fighter)
    faces = [play.die(fighter, 10, INITIATIVE) for _ in range(1 + command.fortune)]
    give_initiative(play, fighter, faces)


def roll_for_foes(play: Play, command: RollForFoes) -> None:
    foes = [each for each in play.fight.unready if not each.player]
    if not foes:
        raise Refusal(phrase("No non-player has anything to roll."), "initiative")
    roll_for(play, foes, shared=command.shared)
    play.push(*(Task(kind="notice", by=each.id) for each in foes if each.must_notice))


@ActionType(
    "notice",
    Name("action", "Test Perception"),
    needs={phrase("{name} has no test against surprise to make."): lambda fighter: fighter.must_notice},
    rule="initiative",
    tells={
        "surprised": (phrase("{who} is caught unawares."), "fail"),
        "warned": (phrase("{who} senses the danger in time."), "pass"),
    },
)
def notice(play: Play, command: PlainTest) -> None:
    fighter = play[command.by]
    check_needs(fighter, command.do)
    play.push(Task(kind="notice", by=fighter.id, modifier=command.modifier))


def _notice(play: Play, task: Task) -> None:
    fighter = play.change(play[task.by], must_notice=False)
    odds = target_of(fighter, "perception").plus(said(task.modifier))
    play.test(fighter, odds, NOTICE, Task(kind="noticed", by=fighter.id))


def _noticed(play: Play, task: Task) -> None:
    fighter, warned = play[task.by], task.passed
    if not warned and fighter.knows("sixth-sense"):
        # A hidden test, so he is offered no reroll.
        roll = play.roll(fighter, bare(fighter, "wp"), SIXTH_SENSE)
        play.tell("test", fighter, roll=roll, names=(SIXTH_SENSE,), passed=roll.passed, secret=True)
        if warned := roll.passed:
            play.tell("warned", fighter)
    if not warned:
        play.change(fighter, surprised=True)
        play.tell("surprised", fighter)


TASKS: Tasks = {"notice": _notice, "noticed": _noticed}
