"""How the log shows what standing orders did. Both games' events carry the same marks."""

from collections.abc import Callable
from dataclasses import replace
from itertools import pairwise
from typing import Any

from campaigns.rules.lines import Line, Story
from campaigns.rules.phrases import phrase

# A fact of the first event of an answer, and the kind of the event that opens a run of turns.
ANSWERED, PLAYED = "by_orders", "played_by_orders"
# A longer run is folded away behind its first line.
MOST_LINES = 40


def marked(events: list[Any]) -> list[Any]:
    """A mark is withheld from the players together with its event, so it tells them nothing more."""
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
    """`tell` is the game's own narrator, which knows nothing of orders."""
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
