"""Resizes the map, and finds the cells where newcomers first stand."""

from combat.la_rochelle.rules.fight import Fight
from combat.la_rochelle.rules.play import Play
from combat.la_rochelle.rules.roster import occupied
from combat.rules.commands import Resize
from combat.rules.grid import Cell, Facing
from combat.rules.setup import facing_of, ranks_for
from common.errors import Refusal
from common.phrases import phrase


def resize(play: Play, command: Resize) -> None:
    fight = play.fight
    field = fight.map.resized(command.width, command.height)
    for fighter in fight.fighters:
        if not command.mapless and not (field.holds(fighter.at) and field.holds(fighter.horse_at or fighter.at)):
            raise Refusal(phrase("{name} would be off the map. Move him first.", name=fighter.label), "map")
    play.alter(map=field, mapless=command.mapless)
    play.tell("resize", width=field.width, height=field.height, mapless=command.mapless)


def places_for(fight: Fight, side: str, count: int, *, hidden: bool = False) -> tuple[list[Cell], Facing]:
    return ranks_for(fight.map, occupied(fight), side, count, hidden=hidden), facing_of(side)
