"""Plays a fight file's commands, in either game."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, Generic, TypeVar

from combat.rules.battlefield import Battlefield
from combat.rules.commands import Command
from common.dice import Dice, ListedDice
from common.errors import Refusal
from common.phrases import phrase

MAX_COMMANDS = 20_000

F = TypeVar("F")
E = TypeVar("E")
C = TypeVar("C", bound=Command)


def check_marks(field: Battlefield) -> None:
    if not all(map(field.holds, field.marked)):
        raise Refusal(phrase("The map marks a cell that is outside it."))


def listed(commands: Iterable[C], limit: int) -> tuple[C, ...]:
    found = tuple(islice(commands, limit + 1))
    if len(found) > limit:
        raise Refusal(phrase("A fight file holds at most {limit} commands. Export the log instead.", limit=limit))
    return found


@dataclass
class Replaying(Generic[F, E]):
    fight: F
    told: list[tuple[str, list[E]]]  # each command's prose and events
    chances: list[int] = field(default_factory=list)
    queue: list[int] = field(default_factory=list)
    refused: int | None = None
    refusal: Refusal | None = None

    def do(self, command: C, apply: Callable[[F, C, Dice], tuple[F, list[E]]]) -> None:
        dice = ListedDice([*self.queue, *command.dice], typed=command.typed)
        self.fight, events = apply(self.fight, command, dice)
        self.told.append((command.prose, events))
        self.chances += dice.chances
        self.queue = dice.unused

    def do_all(self, commands: Iterable[C], apply: Callable[[F, C, Dice], tuple[F, list[E]]]) -> None:
        """Plays the commands as far as the first that is refused."""
        for number, command in enumerate(commands, 1):
            try:
                self.do(command, apply)
            except Refusal as refusal:
                self.refused, self.refusal = number, refusal
                break

    @property
    def tally(self) -> dict[str, Any]:
        return {
            "chances": self.chances,
            "unused_dice": len(self.queue),
            "refused": self.refused,
            "reason": str(self.refusal.reason) if self.refusal else None,
        }
