"""What Old World stores under the kinds of log entry that all games share, and how each entry reads."""

from dataclasses import dataclass
from typing import Literal

from common.log_lines import Line
from common.phrases import phrase
from economy.rules.money import CROWNS
from sheets.old_world.rules.harm_lines import doom_lines
from sheets.old_world.rules.treatment import Treatment
from sheets.old_world.rules.wounds import Body


@dataclass(frozen=True)
class Pasted:
    """The user `by` pasted a character in. `spent` is what his advances are worth."""

    kind: Literal["pasted"]
    name: str
    by: str
    old_world: Literal[True]
    spent: int
    unspent: int
    pennies: int

    @property
    def lines(self) -> list[Line]:
        text = phrase("{by} pastes in a character: {who}. XP in advances: {spent}, unspent: {unspent}. Money: {money}.")
        money = CROWNS.amount(self.pennies)
        return [Line(text.of(by=self.by, who=self.name, spent=self.spent, unspent=self.unspent, money=money), "gm")]


@dataclass(frozen=True)
class Treated:
    """`after` says only whether he lives."""

    kind: Literal["treated"]
    treatment: Treatment
    after: Body

    @property
    def lines(self) -> list[Line]:
        return [*self.treatment.lines, *doom_lines(self.treatment.who, Body(), self.after)]
