"""Keeps the GM's fighters out of the cells where their own side hides. The engine would stop them there, in public."""

from contextlib import suppress
from dataclasses import replace

from campaigns.rules.refusal import Refusal
from combat.rules.grid import neighbours
from combat.rules.mustering import cells_of_hidden_allies
from combat.rules.old_world.attacks import charge_way
from combat.rules.old_world.commands import Move, Strike
from combat.rules.old_world.fight import Fight
from combat.rules.old_world.routes import reachable


def round_hidden_allies(fight: Fight, move: Move) -> Move:
    """The move with a path that avoids them, if there is one."""
    mover = fight.fighter(move.by)
    if move.path or move.to is None or move.do == "jump" or not cells_of_hidden_allies(fight.fighters, mover):
        return move
    way = reachable(fight, mover, move.do).get(move.to)
    return replace(move, path=way.cells) if way else move


def charge_past_hidden_allies(fight: Fight, charge: Strike) -> Strike | None:
    """None if he could charge, but every line runs through one of them."""
    fighter, target = fight.fighter(charge.by), fight.fighter(charge.target or "")
    shunned, blocked = cells_of_hidden_allies(fight.fighters, fighter), False
    for to in (None, *neighbours(target.at)) if shunned else ():
        with suppress(Refusal):
            if shunned.isdisjoint(charge_way(fight, fighter, target, to).cells):
                return replace(charge, to=to)
            blocked = True
    return None if blocked else charge
