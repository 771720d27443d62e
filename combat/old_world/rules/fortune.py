"""Spending Fortune on a reroll or a half action, and Fate on staying alive."""

from dataclasses import replace

from combat.old_world.rules.actions import HALF, ActionType, Offer, check_turn, refuse
from combat.old_world.rules.commands import Plain
from combat.old_world.rules.fight import OFFERS, Fight, Prompt, Task
from combat.old_world.rules.fighter import Fighter
from combat.old_world.rules.harm import bear
from combat.old_world.rules.play import Play
from common.errors import Refusal
from common.phrases import Name, phrase
from sheets.old_world.rules import wounds


def pay_fortune(play: Play, fighter: Fighter) -> None:
    left = wounds.spend_fortune(play[fighter.id]).fortune
    play.change(fighter, fortune=left)
    play.tell("fortune", fighter, numbers={"left": left})


@ActionType(
    "extra_half",
    Name("action", "Extra half action"),
    tells={"extra_half": (phrase("{who} gains a half action."), "plain")},
    offer=Offer(100, lambda _, fighter: fighter.fortune, likely=True),
    costs_fortune=True,
)
def extra_half(play: Play, command: Plain) -> None:
    fighter = play[command.by]
    check_turn(play.fight, fighter)
    if fighter.delaying:
        raise refuse(phrase("{name} has ended the turn, and Fortune adds a half only to a turn."), fighter, "fate")
    if fighter.bought_half:
        raise Refusal(phrase("Fortune buys one half action a turn, and no more."), "fate")
    if not fighter.can_act or fighter.has("dazed"):
        raise refuse(phrase("{name} is in no state to use another half action."), fighter, "fate")
    pay_fortune(play, fighter)
    play.change(fighter, halves=fighter.halves + HALF, bought_half=True)
    play.tell("extra_half", fighter)


def _held(fight: Fight) -> int:
    return next(place for place, task in enumerate(fight.agenda) if task.kind not in OFFERS)


def may_reroll(fight: Fight, offer: Task) -> bool:
    """Says whether to offer a reroll. One who resists is asked only if the actor passed, or he gains nothing."""
    fighter = fight.fighter(offer.by)
    matters = offer.kind == "reroll" or fight.agenda[_held(fight)].passed
    return matters and fighter.fortune > 0 and not (fighter.dead or fighter.hidden)


def _his_failure(play: Play, command: Plain) -> Prompt:
    prompt = play.fight.prompt
    if prompt is None or prompt.kind != "reroll" or prompt.who != command.by:
        reason = phrase("{name} has no failed test to reroll. A test is rerolled at once, only once, and for Fortune.")
        raise refuse(reason, play[command.by], "fate")
    return prompt


@ActionType("reroll", Name("action", "Reroll"), answers="reroll", costs_fortune=True)
def reroll(play: Play, command: Plain) -> None:
    prompt, fighter = _his_failure(play, command), play[command.by]
    assert prompt.roll
    assert prompt.test
    pay_fortune(play, fighter)
    roll = play.roll(fighter, prompt.roll.target, prompt.test)
    play.tell("reroll", fighter, roll=roll, names=(prompt.test,), passed=roll.passed)
    offer, place, agenda = play.pop(), _held(play.fight), list(play.fight.agenda)
    agenda[place] = (
        replace(agenda[place], roll=roll) if offer.kind == "reroll" else replace(agenda[place], counter=roll)
    )
    play.alter(agenda=tuple(agenda))


@ActionType(
    "let_stand",
    Name("action", "Let it stand"),
    answers="reroll",
    tells_allies={"let_stand": (phrase("{who} lets the failure stand."), "plain")},
    declines=True,
    untested=True,
)
def let_stand(play: Play, command: Plain) -> None:
    _his_failure(play, command)
    play.pop()
    play.tell("let_stand", play[command.by])


@ActionType("spend_fate", Name("action", "Spend Fate"), answers="fate", untested=True)
def spend_fate(play: Play, command: Plain) -> None:
    fighter = play[command.by]
    body = wounds.spend_fate(fighter.body)
    play.tell("fate", fighter, numbers={"left": body.fate})
    bear(play, fighter, body)


@ActionType("die", Name("action", "Die"), answers="fate", declines=True, untested=True)
def die(play: Play, command: Plain) -> None:
    bear(play, play[command.by], wounds.die(play[command.by].body))
