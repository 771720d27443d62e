"""The GM's changes to the map."""

from campaigns.rules.phrases import phrase
from campaigns.rules.refusal import Refusal
from combat.rules.la_rochelle.commands import AddLabel, Paint, Resize
from combat.rules.la_rochelle.play import Play


def paint(play: Play, command: Paint) -> None:
    """Paints under the hidden too: a gap in a wall would give them away."""
    field = play.fight.map
    for cell in command.cells:
        field.check_on_map(cell)
    solid = command.brush in ("walls", "ditches", "palisades")
    spared = {fighter.at for fighter in play.fight.seen if fighter.stands and solid}
    cells = set(command.cells) - spared
    if not cells:
        raise Refusal(phrase("Somebody stands there. Move him first."))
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
            raise Refusal(phrase("{name} would be off the map. Move him first.", name=fighter.label))
    play.alter(map=field, mapless=command.mapless)
    play.tell("resize", width=field.width, height=field.height, mapless=command.mapless)
