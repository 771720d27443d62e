"""One run of an Old World forecast."""

from dataclasses import replace

from campaigns.rules.dice import Dice
from combat.rules.forecast import Trial
from combat.rules.old_world import tactic
from combat.rules.old_world.engine import apply, proceed
from combat.rules.old_world.fight import Fight
from combat.rules.old_world.play import Play
from combat.rules.old_world.roster import spring
from combat.rules.old_world.standing_orders import Orders
from combat.rules.tactics import Outcome, play_out


def play(trial: Trial, dice: Dice) -> Outcome[Fight]:
    """Nobody is there to ask, so the hidden come out at once, and whoever has Fate spends it."""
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
