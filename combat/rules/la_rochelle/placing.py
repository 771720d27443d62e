"""Where newcomers first stand, until the GM moves them."""

from combat.rules.grid import Cell, Facing
from combat.rules.la_rochelle.fight import Fight
from combat.rules.la_rochelle.roster import occupied
from combat.rules.mustering import facing_of, ranks_for


def places_for(fight: Fight, side: str, count: int, *, hidden: bool = False) -> tuple[list[Cell], Facing]:
    return ranks_for(fight.map, occupied(fight), side, count, hidden=hidden), facing_of(side)
