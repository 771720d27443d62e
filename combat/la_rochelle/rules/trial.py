"""Plays one run of a La Rochelle forecast."""

from combat.la_rochelle.rules import tactic
from combat.la_rochelle.rules.commands import PlainOrder
from combat.la_rochelle.rules.engine import apply
from combat.la_rochelle.rules.fight import Fight
from combat.rules.forecast import Trial
from combat.rules.tactics import Outcome, play_out
from common.dice import Dice


def play(trial: Trial, dice: Dice) -> Outcome[Fight]:
    """Plays the fight out. No GM is there to pick the moment, so the hidden come out at once."""
    fight: Fight = trial.fight
    for command in trial.opening:
        fight, _events = apply(fight, command, dice)
    for lurker in [each for each in fight.fighters if each.hidden and fight.stage == "fighting"]:
        fight, _events = apply(fight, PlainOrder(do="reveal", fighter=lurker.id), dice)
    return play_out(tactic, fight, dice, trial.orders)
