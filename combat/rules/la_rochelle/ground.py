"""The GM's changes to the map."""

from campaigns.rules.phrases import phrase
from campaigns.rules.refusal import Refusal
from combat.rules.la_rochelle.commands import AddLabel, Paint, Resize
from combat.rules.la_rochelle.play import Play
from combat.rules.mustering import cells_to_paint


def paint(play: Play, command: Paint) -> None:
    field = play.fight.map
    cells = cells_to_paint(field, command, {fighter.at for fighter in play.fight.seen if fighter.stands})
    play.alter(map=field.painted(command.brush, cells))
    play.tell("paint", brush=command.brush, cells=len(cells))


def label(play: Play, command: AddLabel) -> None:
    play.fight.map.check_on_map(command.label.at)
    play.alter(map=play.fight.map.labelled(command.label))
    play.tell("label", text=command.label.text, to=list(command.label.at))


def resize(play: Play, command: Resize) -> None:
    fight = play.fight
    field = fight.map.resized(command.width, command.height)
    for fighter in fight.fighters:
        if not command.mapless and not (field.holds(fighter.at) and field.holds(fighter.horse_at or fighter.at)):
            raise Refusal(phrase("{name} would be off the map. Move him first.", name=fighter.label), "map")
    play.alter(map=field, mapless=command.mapless)
    play.tell("resize", width=field.width, height=field.height, mapless=command.mapless)
