"""Lays a forecast out as bars. Lengths are percentages held as text, so that no language adds a decimal comma."""

import math
from dataclasses import dataclass
from typing import Any

from combat.forecast import wording
from combat.forecast.jobs import Job
from combat.pages.parts import colour_of
from combat.protocols import SomeFight, SomeFighter
from combat.rules.forecast import Chance, Tally
from combat.rules.setup import side_label
from common.phrases import Text, phrase

MAX_COLUMNS = 12
# The longest fights share the last column, or one stalemate would flatten the rest.
CHARTED = 0.99


def _length(share: float) -> str:
    return f"{100 * share:.1f}"


@dataclass(frozen=True)
class Bar:
    label: Text
    chance: Chance
    colour: int | None = None

    @property
    def percent(self) -> str:
        return wording.percent(self.chance)

    @property
    def margin(self) -> str:
        return wording.margin(self.chance)

    @property
    def length(self) -> str:
        return _length(self.chance.share)

    @property
    def bounds(self) -> tuple[str, ...]:
        return tuple(map(_length, self.chance.bounds))


@dataclass(frozen=True)
class Risk:
    label: str
    falls: Bar
    dies: Bar
    spends_fate: Bar | None


@dataclass(frozen=True)
class Column:
    bar: Bar
    # Of the tallest.
    height: str


def endings(fight: SomeFight, tally: Tally) -> list[Bar]:
    sides = [side for side in fight.sides if side in fight.sides_standing or tally.wins[side]]
    bars = [Bar(side_label(side), tally.chance(tally.wins[side]), colour_of(fight, side)) for side in sides]
    return [*bars, Bar(phrase("A draw"), tally.chance(tally.draws))]


def risks(fighters: list[SomeFighter], tally: Tally) -> list[Risk]:
    def bar(count: int) -> Bar:
        return Bar("", tally.chance(count))

    return [
        Risk(
            each.label,
            bar(tally.fell[each.id]),
            bar(tally.died[each.id]),
            bar(tally.spent_fate[each.id]) if getattr(each, "fate", 0) else None,
        )
        for each in fighters
    ]


def lengths(tally: Tally) -> list[Column]:
    first, last = min(tally.rounds), tally.rounds_within(CHARTED)
    span = math.ceil((last - first + 1) / MAX_COLUMNS)
    bars = []
    for start in range(first, last + 1, span):
        end = start + span - 1
        open_ended = last <= end < max(tally.rounds)
        count = sum(n for length, n in tally.rounds.items() if length >= start and (open_ended or length <= end))
        label = f"{start}+" if open_ended else f"{start}–{end}" if span > 1 else str(start)
        bars.append(Bar(label, tally.chance(count)))
    tallest = max(bar.chance.count for bar in bars)
    return [Column(bar, _length(bar.chance.count / tallest)) for bar in bars]


def charts_of(job: Job[Any], tally: Tally) -> dict[str, Any]:
    present = [each for each in job.fight.fighters if each.state != "dead"]
    return {
        "endings": endings(job.fight, tally),
        "stalemates": Bar("", tally.chance(tally.stalemates)) if tally.stalemates else None,
        "characters": risks([each for each in present if each.player], tally),
        "others": risks([each for each in present if not each.player], tally),
        "lengths": lengths(tally),
        "length": wording.length(tally),
    }


def in_brief(job: Job[Any]) -> dict[str, Any]:
    tally = job.crew.tally
    return {"summary": job.summary, "runs": tally.runs, "endings": endings(job.fight, tally)}
