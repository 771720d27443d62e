"""What the clock, treatment and the roster put into the log."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from campaigns.models import LogEntry, Member
from campaigns.services.log import record
from common.codec import Codec
from common.log_lines import Line, Story
from common.phrases import joined, phrase
from sheets.models import CareNews, RecoveryTurn
from sheets.rules.clock import DAY, Danger, duration, moment

KIND = "downtime"
# More lines than this are folded away.
IN_SIGHT = 8
CHANGES = {
    "active": phrase("{who} is back in the party."),
    "retired": phrase("{who} retires."),
    "deleted": phrase("{who}: the sheet is deleted. It can be brought back."),
    "handed": phrase("{who} has a new player: {other}."),
    "replaced": phrase("{who} retires, and makes way for: {other}."),
}


@dataclass(frozen=True)
class Passed:
    kind: Literal["passed"]
    start: int
    end: int
    # Each with its minute.
    turns: tuple[tuple[int, RecoveryTurn], ...]
    dangers: tuple[Danger, ...]


@dataclass(frozen=True)
class TurnedBack:
    kind: Literal["turned_back"]
    to: int


@dataclass(frozen=True)
class Changed:
    kind: Literal["active", "retired", "deleted", "handed", "replaced"]
    who: str
    other: str = ""


News = Passed | TurnedBack | CareNews | Changed
NEWS = Codec[News](News)


def tell(member: Member, news: News) -> LogEntry:
    return record(member, KIND, NEWS.dump(news))


def _timed(passed: Passed) -> Iterator[Line]:
    last = None
    for minute, turn in passed.turns:
        if minute != last:
            # Midnight belongs to the day that it ends.
            ends_day = turn.ends_days and minute % DAY == 0
            yield Line(phrase("End of day {day}", day=minute // DAY) if ends_day else moment(minute), "gm")
        last = minute
        yield from turn.lines


def _passed(passed: Passed) -> Story:
    heading = phrase(
        "Time passes: {time}. It is now: {now}.", time=duration(passed.end - passed.start), now=moment(passed.end)
    )
    lines = tuple(_timed(passed))
    halt = (Line(phrase("The clock stops. {why}", why=joined(passed.dangers, " ")), "turn"),) if passed.dangers else ()
    if len(lines) > IN_SIGHT:
        return Story(lines + halt, heading)
    return Story(((Line(heading, "turn"),) if passed.end > passed.start else ()) + lines + halt)


def narrate(data: object) -> Story:
    match news := NEWS.load(data):
        case Passed():
            return _passed(news)
        case TurnedBack():
            return Story((Line(phrase("The clock is turned back: {now}.", now=moment(news.to)), "gm"),))
        case Changed():
            return Story((Line(CHANGES[news.kind].of(who=news.who, other=news.other), "gm"),))
        case _:
            return Story(tuple(news.lines))
