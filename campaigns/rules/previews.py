"""What every import shares: records as they were read, their problems, and what applying them would do."""

from dataclasses import dataclass, field
from typing import Any, Literal

from campaigns.rules.phrases import Text, joined, phrase

Change = Literal["new", "replaces", "unchanged", "faulty"]


@dataclass(frozen=True)
class Record:
    """One thing in a file or a paste: its text, under headings as they were written."""

    row: int
    cells: dict[str, str]
    sheet: str = ""
    # In pasted text each heading has a line of its own.
    lines: dict[str, int] = field(default_factory=dict)


@dataclass(frozen=True)
class Problem:
    """One that `blocks` stops the whole import. Any other says what was left out or assumed."""

    cause: Text
    row: int | None = None
    column: str = ""
    name: str = ""
    sheet: str = ""
    blocks: bool = True

    @property
    def place(self) -> Text:
        row = phrase("row {number}", number=self.row) if self.row else ""
        return joined([self.sheet, row, self.name, self.column], " · ")

    def __str__(self) -> str:
        return str(joined([self.place, self.cause], ": "))


@dataclass(frozen=True)
class Item:
    """A record as it was understood. `key` is that of the entry which it becomes or replaces."""

    name: str
    row: int
    change: Change
    key: str = ""
    value: Any = None
    sheet: str = ""
    # Headings, each with its text in the reader's language and, where it replaces another, the text that it had.
    details: tuple[tuple[Text, str, str | None], ...] = ()


@dataclass(frozen=True)
class Preview:
    items: tuple[Item, ...] = ()
    problems: tuple[Problem, ...] = ()

    @property
    def faults(self) -> list[Problem]:
        return [each for each in self.problems if each.blocks]

    @property
    def notes(self) -> list[Problem]:
        return [each for each in self.problems if not each.blocks]

    @property
    def changes(self) -> list[Item]:
        return [each for each in self.items if each.change in ("new", "replaces")]

    def count(self, change: Change) -> int:
        return sum(each.change == change for each in self.items)
