"""What La Rochelle's sheets store in the campaign's log, and how each entry reads."""

from dataclasses import dataclass
from typing import Annotated, Literal

from annotated_types import MinLen

from common.log_lines import Line
from common.phrases import joined, phrase, signed
from economy.rules.money import LIVRES
from sheets.la_rochelle.rules.recovery import Turn
from sheets.la_rochelle.rules.rolls import Roll
from sheets.la_rochelle.rules.stats import LABELS, change_text


@dataclass(frozen=True)
class Rolled:
    kind: Literal["rolled"]
    name: str
    stat: str
    roll: Roll

    @property
    def lines(self) -> list[Line]:
        outcome = phrase("success") if self.roll.passed else phrase("failure")
        text = phrase("{who} tests {stat}: {outcome}.", who=self.name, stat=LABELS[self.stat], outcome=outcome)
        return [Line.of_test(text, "pass" if self.roll.passed else "fail", self.roll)]


@dataclass(frozen=True)
class RolledTogether:
    """One test, of several characters."""

    kind: Literal["rolled_together"]
    rolls: Annotated[tuple[Rolled, ...], MinLen(1)]

    @property
    def lines(self) -> list[Line]:
        who, test = joined(each.name for each in self.rolls), LABELS[self.rolls[0].stat]
        heading = phrase("The GM calls for a test from {who}: {test}.", test=test, who=who)
        return [Line(heading, "turn"), *(line for each in self.rolls for line in each.lines)]


@dataclass(frozen=True)
class Opposed:
    """A character's roll against an NPC's, which is logged apart because the players may not be shown it."""

    kind: Literal["opposed"]
    own: Rolled
    against: str
    # With a draw, nothing.
    winner: str

    @classmethod
    def of(cls, own: Rolled, other: Rolled) -> "Opposed":
        """The one who passes by more wins. If both fail, nobody does."""
        mine, theirs = (max(-1, each.roll.odds.target - each.roll.face) for each in (own, other))
        return cls("opposed", own, other.name, own.name if mine > theirs else other.name if theirs > mine else "")

    @property
    def lines(self) -> list[Line]:
        who, against, winner = self.own.name, self.against, self.winner
        won = phrase("{who} against {against}: the winner is {winner}.", who=who, against=against, winner=winner)
        drawn = phrase("{who} against {against}: nobody wins.", who=who, against=against)
        return [*self.own.lines, Line(won if winner else drawn, "turn")]


@dataclass(frozen=True)
class Awarded:
    kind: Literal["awarded"]
    name: str
    amount: int
    reason: str
    # Everybody who got it. Without them it is `name` alone.
    who: tuple[str, ...] = ()

    @property
    def lines(self) -> list[Line]:
        who = joined(self.who or [self.name])
        text = phrase("{who}, points {amount}: {reason}", who=who, amount=signed(self.amount), reason=self.reason)
        return [Line(text, "gm")]


@dataclass(frozen=True)
class Amended:
    kind: Literal["amended"]
    name: str
    field: str
    old: float
    new: float

    @property
    def lines(self) -> list[Line]:
        change = change_text(self.field, self.old, self.new)
        return [Line(phrase("{who}, on the sheet: {change}.", who=self.name, change=change), "gm")]


@dataclass(frozen=True)
class Pasted:
    """The user `by` pasted a character in. `spent` is what his raises are worth."""

    kind: Literal["pasted"]
    name: str
    by: str
    old_world: Literal[False]
    spent: int
    unspent: int
    pennies: int

    @property
    def lines(self) -> list[Line]:
        text = phrase("{by} pastes in a character: {who}. Points spent: {spent}, unspent: {unspent}. Money: {money}.")
        money = LIVRES.amount(self.pennies)
        return [Line(text.of(by=self.by, who=self.name, spent=self.spent, unspent=self.unspent, money=money), "gm")]


@dataclass(frozen=True)
class Tended:
    kind: Literal["tended"]
    turn: Turn

    @property
    def lines(self) -> list[Line]:
        return self.turn.lines
