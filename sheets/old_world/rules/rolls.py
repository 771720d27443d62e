"""The d100 test: modifiers go on the target, and high is good."""

from dataclasses import dataclass

from common.dice import Dice, percent
from common.frozen import quick
from common.log_lines import Die, Glance
from common.phrases import Name, Text, figure, joined, phrase, signed
from sheets.old_world.rules.citations import rule_of

SIDES = 100
MAX_MODIFIER = 100

DIFFICULTIES = {
    30: Name("difficulty", "Very Easy"),
    20: Name("difficulty", "Easy"),
    10: Name("difficulty", "Routine"),
    0: Name("difficulty", "Average"),
    -10: Name("difficulty", "Challenging"),
    -20: Name("difficulty", "Hard"),
    -30: Name("difficulty", "Very Hard"),
}


@quick
@dataclass(frozen=True)
class Term:
    """A modifier, with the rule, talent or piece of kit that it comes from. It is stored, and read in any language."""

    amount: int
    source: Name

    def __str__(self) -> str:
        return f"{signed(self.amount)} {self.source}"

    @property
    def rule(self) -> str:
        return rule_of(self.source)


@quick
@dataclass(frozen=True)
class Sum:
    """A figure that can show its working: a characteristic, or the target of a test."""

    base: int
    terms: tuple[Term, ...] = ()

    @property
    def total(self) -> int:
        total = self.base
        for term in self.terms:
            total += term.amount
        return total

    @property
    def chance(self) -> int:
        return percent(self.total, SIDES)

    @property
    def working(self) -> Text:
        """Such as `35 +5 advance −10 mail = 30`."""
        return joined([self.base, *self.terms, f"= {figure(self.total)}" if self.terms else ""], " ")

    def plus(self, *terms: Term) -> "Sum":
        return Sum(self.base, self.terms + tuple([term for term in terms if term.amount]))

    def roll(self, dice: Dice, purpose: Text) -> "Roll":
        return Roll(self, dice.test(self.total, SIDES, purpose), dice.typed)


@quick
@dataclass(frozen=True)
class Roll:
    target: Sum
    face: int
    typed: bool = False

    @property
    def passed(self) -> bool:
        return self.face <= self.target.total

    @property
    def degrees(self) -> int:
        """Of success or of failure."""
        return abs(self.target.total - self.face) // 10

    @property
    def outcome(self) -> Text:
        if not self.degrees:
            return phrase("success") if self.passed else phrase("failure")
        if self.passed:
            return phrase("success (degrees: {degrees})", degrees=self.degrees)
        return phrase("failure (degrees: {degrees})", degrees=self.degrees)

    @property
    def glance(self) -> Glance:
        return Glance((Die(self.face, SIDES),), f"{'≤' if self.passed else '>'} {figure(self.target.total)}")

    @property
    def working(self) -> Text:
        """Such as `d100 27 ≤ 45 (35 +10 Routine)`."""
        target = self.target
        terms = joined(["(", joined([target.base, *target.terms], " "), ")"], "") if target.terms else ""
        return joined([phrase("d100"), self.face, "≤" if self.passed else ">", figure(target.total), terms], " ")


def difficulty(amount: int) -> Term:
    return Term(amount, DIFFICULTIES.get(amount, Name("rule", "modifier")))


def untrained(characteristic: int) -> Sum:
    """A basic skill that he lacks: half, rounded up, before any modifier."""
    return Sum(characteristic).plus(Term(-(characteristic // 2), Name("rule", "untrained")))


def beats(one: Roll, other: Roll) -> bool:
    """In an opposed test. If neither beats the other, the one who acted gains nothing."""
    return one.passed and (not other.passed or one.degrees > other.degrees)
