"""Turns a fight's rounds and turns into forum posts. They are made from the log, so they hold only what it tells."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any

from campaigns.journal.quoting import quoted, told
from campaigns.log import Log, story_of
from campaigns.models import LogEntry
from combat.models import Encounter
from combat.rules.games import AnyEngine
from common.forum_posts import Block, Heading, Paragraph, bold, italic
from common.phrases import Text, joined, phrase

# The events, of any game, with which a turn begins.
OPENINGS = ("start", "round", "turn", "turn_lost", "turn_given")


@dataclass
class Turn:
    round: int
    # None for what happens as a round begins, before anybody's turn.
    title: Text | None
    blocks: list[Block] = field(default_factory=list)
    # The title of the turn after it.
    then: Text | None = None


def _round_begun(event: Any) -> int | None:
    if event.kind not in OPENINGS:
        return None
    return 1 if event.kind == "start" else event.facts.get("round")


def _entries_since(encounter: Encounter, round_: int, *, gm: bool) -> list[tuple[LogEntry, list[Any]]]:
    """Returns the log entries since a round began, with their events. It reads backwards, to stop early."""
    engine, found = encounter.engine, []
    standing = Log(encounter.campaign_id, gm, encounter.pk).entries().filter(undone=False)
    for entry in standing.exclude(kind=engine.undoing).defer("words").order_by("-id").iterator(100):
        events = engine.events.load(entry.data) if entry.kind == engine.news else []
        found.append((entry, events))
        if any(event.kind == "start" or (_round_begun(event) or round_) < round_ for event in events):
            break
    return found[::-1]


def _said(entry: LogEntry, engine: AnyEngine) -> Iterator[Block]:
    if entry.secret:
        yield Paragraph((italic(f"({phrase('secret')})"),))
    if entry.prose:
        yield quoted(entry)
    if entry.kind != engine.news:
        yield from told(story_of(entry))


def _open(turns: list[Turn], event: Any, engine: AnyEngine) -> None:
    title = None if event.kind == "round" else engine.story([event]).lines[0].text
    for earlier in turns[-2:]:
        earlier.then = earlier.then or title
    turns.append(Turn(_round_begun(event) or turns[-1].round, title))


def turns_since(encounter: Encounter, round_: int, *, gm: bool) -> list[Turn]:
    """Splits the log into turns. One step can end a turn and begin the next, so it splits between events."""
    engine, turns = encounter.engine, [Turn(0, None)]
    for entry, events in _entries_since(encounter, round_, gm=gm):
        said = list(_said(entry, engine))
        for opens, run in groupby(events, lambda event: event.kind in OPENINGS):
            for event in run if opens else ():
                if event.kind != "start":
                    turns[-1].blocks += said
                    said = []
                _open(turns, event, engine)
            if not opens:
                turns[-1].blocks += [*said, *told(engine.story(list(run)))]
                said = []
        turns[-1].blocks += said
    return [turn for turn in turns if turn.round >= round_]


def post_of(encounter: Encounter, turns: list[Turn]) -> Iterator[Block]:
    """Writes the post for some turns of one round, and ends by saying who is next."""
    if not turns:
        return
    yield Heading(joined([encounter.name, phrase("Round {round}", round=turns[0].round)], " · "))
    for turn in turns:
        if turn.title:
            yield Paragraph((bold(turn.title),))
        yield from turn.blocks
    if turns[-1].then:
        yield Paragraph((italic(phrase("Next: {turn}", turn=turns[-1].then)),))
