"""What sheets put into the campaign's log."""

from dataclasses import dataclass
from typing import Literal

from campaigns.rules.lines import Line, Story
from campaigns.rules.phrases import phrase, signed
from campaigns.rules.stored import Codec
from sheets.rules.la_rochelle.changes import LABELS, change_text
from sheets.rules.la_rochelle.rolls import Roll

SHEET_NEWS = "sheet"


@dataclass(frozen=True)
class Rolled:
    kind: Literal["rolled"]
    name: str
    stat: str
    roll: Roll


@dataclass(frozen=True)
class Awarded:
    kind: Literal["awarded"]
    name: str
    amount: int
    reason: str


@dataclass(frozen=True)
class Amended:
    kind: Literal["amended"]
    name: str
    field: str
    old: float
    new: float


News = Rolled | Awarded | Amended
NEWS = Codec[News](News)


def narrate(data: object) -> Story:
    match NEWS.load(data):
        case Rolled(_, name, stat, roll):
            outcome = phrase("success") if roll.passed else phrase("failure")
            text = phrase("{who} tests {stat}: {outcome}.", who=name, stat=LABELS[stat], outcome=outcome)
            line = Line(text, "pass" if roll.passed else "fail", roll.working, roll.typed)
        case Awarded(_, name, amount, reason):
            line = Line(
                phrase("{who}, points {amount}: {reason}", who=name, amount=signed(amount), reason=reason), "gm"
            )
        case Amended(_, name, field, old, new):
            line = Line(phrase("{who}, on the sheet: {change}.", who=name, change=change_text(field, old, new)), "gm")
    return Story((line,))
