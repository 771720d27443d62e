"""What sheets put into the campaign's log."""

from dataclasses import dataclass
from typing import Literal

from common.codec import Codec
from common.log_lines import Line, Story
from common.phrases import Text, phrase, signed
from economy.rules.money import CROWNS, LIVRES
from sheets.la_rochelle.rules.changes import LABELS, change_text
from sheets.la_rochelle.rules.rolls import Roll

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


@dataclass(frozen=True)
class Lifted:
    kind: Literal["lifted"]
    name: str
    condition: str


@dataclass(frozen=True)
class Pasted:
    """A character came in from text, on nobody's word but `by`'s. `spent` is what his raises or advances are worth."""

    kind: Literal["pasted"]
    name: str
    by: str
    old_world: bool
    spent: int
    unspent: int
    pennies: int

    @property
    def text(self) -> Text:
        money = (CROWNS if self.old_world else LIVRES).amount(self.pennies)
        line = (
            phrase("{by} pastes in a character: {who}. XP in advances: {spent}, unspent: {unspent}. Money: {money}.")
            if self.old_world
            else phrase("{by} pastes in a character: {who}. Points spent: {spent}, unspent: {unspent}. Money: {money}.")
        )
        return line.of(by=self.by, who=self.name, spent=self.spent, unspent=self.unspent, money=money)


News = Rolled | Awarded | Amended | Lifted | Pasted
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
        case Lifted(_, name, condition):
            line = Line(phrase("{who}, at an end: {effect}.", who=name, effect=condition), "gm")
        case Pasted() as pasted:
            line = Line(pasted.text, "gm")
    return Story((line,))
