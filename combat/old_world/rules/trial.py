"""Plays one run of an Old World forecast."""

from dataclasses import replace

from combat.old_world.rules import tactic
from combat.old_world.rules.engine import apply, proceed
from combat.old_world.rules.fight import Fight
from combat.old_world.rules.play import Play
from combat.old_world.rules.roster import spring
from combat.old_world.rules.standing_orders import Orders
from combat.rules.forecast import Trial
from combat.rules.tactics import Outcome, play_out
from common.dice import Dice


def play(trial: Trial, dice: Dice) -> Outcome[Fight]:
    """Plays the fight out. Nobody is there to ask, so the hidden come out at once, and whoever has Fate spends it."""
    fight: Fight = trial.fight
    for command in trial.opening:
        fight, _events = apply(fight, command, dice)
    opening = Play(fight, dice)
    if fight.stage == "fighting":
        spring(opening, [each for each in fight.fighters if each.hidden])
    # A fight file may stop short of a die that its next turn opens with.
    proceed(opening)
    orders = {who: replace(his, fate="spend") for who, his in trial.orders.items() if isinstance(his, Orders)}
    return play_out(tactic, opening.fight, dice, orders)
