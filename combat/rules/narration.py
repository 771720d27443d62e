"""The log's sentences that both games share, and how it shows what standing orders did."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any

from common.frozen import quick
from common.log_lines import Line, Story, Tone
from common.phrases import Name, Phrase, phrase


@quick
@dataclass(frozen=True)
class Named:
    """A fighter as an event of either game names him."""

    id: str
    name: str


RENAMED = phrase("{who} is now known as {name}.")
LEFT = {"fled": phrase("fled"), "surrendered": phrase("surrendered")}
# By the kind of event.
IN_BOTH_GAMES: dict[str, tuple[Phrase, Tone]] = {
    "start": (phrase("The fight begins."), "gm"),
    "end_turn": (phrase("{who} ends the turn."), "plain"),
    "take": (phrase("{who} takes the blow."), "plain"),
    "fled": (phrase("{who} flees the field."), "fall"),
    "surrendered": (phrase("{who} surrenders."), "fall"),
    "mount": (phrase("{who} mounts."), "plain"),
    "dismount": (phrase("{who} dismounts."), "plain"),
    "join": (phrase("{who} joins: {side}."), "gm"),
    "remove": (phrase("{who} is taken out of the fight by the GM."), "gm"),
    "place": (phrase("{who} is moved to {to} by the GM."), "gm"),
    "hide": (phrase("{who} slips out of sight."), "gm"),
    "reveal": (phrase("{who} comes into sight!"), "gm"),
    "closes_in": (phrase("{who} closes in, to {to}."), "gm"),
    "glimpse": (phrase("Glimpsed at {cell}, and out of sight again: {name}."), "gm"),
    "table_result": (phrase("{who}: {result}"), "wound"),
    "condition_ends": (phrase("{who}: “{name}” ends."), "gm"),
    "paint": (phrase("The GM paints the map: {brush} ×{cells}."), "gm"),
    "label": (phrase("The GM labels {to}: “{text}”."), "gm"),
    "open_door": (phrase("{who} opens a door."), "plain"),
    "close_door": (phrase("{who} closes a door."), "plain"),
    "door_locked": (phrase("{who} tries a door. It is locked."), "fail"),
    "set_door": (phrase("The GM sets a door: {door}."), "gm"),
    "set_walls": (phrase("The GM changes the walls and doors."), "gm"),
    "set_fog": (phrase("The GM changes how the fog works."), "gm"),
    "reveal_cells": (phrase("The GM reveals cells: {cells}."), "gm"),
    "cover_cells": (phrase("The GM covers cells: {cells}."), "gm"),
}
DOOR_STATES = {
    "open": Name("door", "open"),
    "closed": Name("door", "closed"),
    "locked": Name("door", "locked"),
    "secret": Name("door", "secret"),
}
STATES: dict[str, tuple[Phrase, Tone]] = {
    "up": (phrase("{who} is back in the fight."), "pass"),
    "unconscious": (phrase("{who} falls unconscious."), "fall"),
    "dead": (phrase("{who} dies."), "fall"),
    "down": (phrase("{who} goes down."), "fall"),
}


# A fact of the first event of an answer, and the kind of the event that opens a run of turns.
ANSWERED, PLAYED = "by_orders", "played_by_orders"
# A longer run is folded away behind its first line.
MOST_LINES = 40


def as_own_move(events: list[Any], foe: Named) -> list[Any]:
    """Retells the GM's command that carried out an unseen foe's move as that foe's own deed, for the GMs alone."""
    retold: dict[str, dict[str, Any]] = {"place": {"kind": "closes_in"}, "set_door": {"kind": "open_door", "facts": {}}}
    return [replace(it, **retold[it.kind], who=foe, secret=True) if it.kind in retold else it for it in events]


def marked(events: list[Any]) -> list[Any]:
    """Marks events as an answer by standing orders. The mark is on the first, and is withheld together with it."""
    return [*(replace(first, facts=first.facts | {ANSWERED: True}) for first in events[:1]), *events[1:]]


def _heading(event: Any) -> Line:
    if event.who:
        return Line(phrase("{who}: standing orders play the turn.", who=event.who.name), "gm")
    return Line(phrase("Standing orders play these turns."), "gm")


def _lines(events: list[Any], tell: Callable[[list[Any]], Story]) -> list[Line]:
    if events[0].kind == PLAYED:
        return [_heading(events[0]), *tell(events[1:]).lines]
    lines = list(tell(events).lines)
    if lines and ANSWERED in events[0].facts:
        lines[0] = replace(lines[0], text=phrase("By standing orders: {what}", what=lines[0].text))
    return lines


def story(events: list[Any], tell: Callable[[list[Any]], Story]) -> Story:
    """Narrates events with the game's own `tell`, and says which of them came from standing orders."""
    marks = [place for place, event in enumerate(events) if event.kind == PLAYED or ANSWERED in event.facts]
    if not marks:
        return tell(events)
    cuts = pairwise(sorted({0, *marks, len(events)}))
    lines = [line for start, end in cuts for line in _lines(events[start:end], tell)]
    if len(lines) <= MOST_LINES:
        return Story(tuple(lines))
    # Of all the turns that it went through, only the one that it stopped at stays in sight.
    last = max((place for place, line in enumerate(lines) if line.tone == "turn"), default=None)
    folded = (replace(each, tone="gm") if each.tone == "turn" and at != last else each for at, each in enumerate(lines))
    return Story(tuple(folded), lines[0].text)


def new_name(changes: list[list[Any]]) -> str:
    """Returns the name that an override gave, if it changed nothing else."""
    return changes[0][2] if [(each[0], len(each)) for each in changes] == [("name", 3)] else ""
