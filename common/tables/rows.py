"""A record while it is read. It gathers every fault, so that one preview names them all."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import TypeVar

from common.errors import Refusal
from common.lexicon import Unknown
from common.phrases import Text, joined, phrase
from common.tables import cells
from common.tables.preview import Problem, Record

MAX_VALUE = 300

T = TypeVar("T")

_DATE = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}.*|[0-9]{1,2}[-.][^\W0-9]{3}")
_AS_DATE = phrase("The spreadsheet seems to have made a date of it. Format the column as text, and type it again.")
_MOST_GUESSES = 12


@dataclass
class Row:
    """A record being read. Its cells are under column keys, and `headings` has what the file calls them."""

    record: Record
    headings: Mapping[str, str]
    # What stands above it: the name of its sheet, then titles and captions.
    captions: tuple[str, ...] = ()
    # Whether the GM has taken the suggestion for a name, given as it was written.
    accepts: Callable[[str], bool] = lambda _written: False
    # The cells of the entry that it replaces, for those that the file lacks or leaves empty.
    kept: Mapping[str, str] = field(default_factory=dict)
    problems: list[Problem] = field(default_factory=list)
    remarks: list[Problem] = field(default_factory=list)

    @property
    def name(self) -> str:
        return self.text("name")

    @property
    def is_faulty(self) -> bool:
        return any(each.blocks for each in self.problems)

    def raw(self, key: str) -> str:
        return self.record.cells.get(key) or self.kept.get(key, "")

    def text(self, key: str) -> str:
        return " ".join(self.raw(key).split())

    def says(self, key: str) -> bool:
        """Says whether the file itself has a value in that column."""
        return not cells.is_nothing(self.record.cells.get(key, ""))

    def _problem(self, key: str, cause: Text, blocks: bool, about: Refusal | None = None) -> Problem:
        record, column = self.record, self.headings.get(key, "")
        name = "" if key == "name" else cells.quoted(self.name)
        near_miss = _near_miss(about) if about else None
        return Problem(cause, record.lines.get(key, record.row), column, name, record.sheet, blocks, near_miss)

    def fault(self, key: str, cause: Text, about: Refusal | None = None) -> None:
        self.problems.append(self._problem(key, cause, True, about))

    def warn(self, key: str, cause: Text, about: Refusal | None = None) -> None:
        self.problems.append(self._problem(key, cause, False, about))

    def remark(self, key: str, cause: Text, about: Refusal | None = None) -> None:
        self.remarks.append(self._problem(key, cause, False, about))

    def guessing(self, key: str, text: str, read: Callable[[str], T]) -> T:
        """Calls `read`, and corrects each near miss whose suggestion the GM has accepted."""
        for _guess in range(_MOST_GUESSES):
            try:
                return read(text)
            except Unknown as unknown:
                if not (unknown.suggestion and unknown.text in text and self.accepts(unknown.text)):
                    raise
                cause = phrase("“{text}” is read as “{name}”.", text=unknown.text, name=unknown.suggestion)
                self.remark(key, cause, unknown)
                text = re.sub(rf"(?<!\w){re.escape(unknown.text)}(?!\w)", unknown.suggestion.replace("\\", r"\\"), text)
        return read(text)

    def attempt(self, key: str, text: str, read: Callable[[str], T], default: T) -> T:
        try:
            return self.guessing(key, text, read)
        except Refusal as refusal:
            cause = joined([refusal.reason, _AS_DATE if _DATE.fullmatch(text) else ""], " ")
            self.fault(key, cause, refusal)
            return default

    def _short(self, key: str, text: str, read: Callable[[str], T], default: T) -> T:
        if len(text) > MAX_VALUE:
            self.fault(key, phrase("“{text}” is too long to be one value.", text=cells.quoted(text)))
            return default
        return self.attempt(key, text, read, default)

    def get(self, key: str, read: Callable[[str], T], default: T) -> T:
        """Reads a cell, and returns the default if it is empty or faulty."""
        text = self.text(key)
        return self._short(key, text.removesuffix(".") or text, read, default) if text else default

    def maybe(self, key: str, read: Callable[[str], T]) -> T | None:
        """Reads a cell, and returns None if it is empty, a dash or faulty."""
        return None if cells.is_nothing(self.text(key)) else self.get(key, read, None)

    def whole(self, key: str, least: int, most: int, default: int = 0, *, percent: bool = False) -> int:
        if least > 0 and cells.is_nothing(self.text(key)):
            return default
        return self.get(key, lambda text: cells.whole(text, least, most, percent=percent), default)

    def flag(self, key: str, default: bool = False) -> bool:
        return self.get(key, cells.yes_or_no, default)

    def items(self, key: str, known: Callable[[str], object] = lambda _text: False) -> list[str]:
        return self.attempt(key, self.raw(key), lambda text: cells.items(text, known), [])

    def each(self, key: str, read: Callable[[str], T], known: Callable[[str], object] = lambda _text: False) -> list[T]:
        """Reads a list, and returns the items that have no faults."""
        found: list[T | None] = [self._short(key, item, read, None) for item in self.items(key, known)]
        return [each for each in found if each is not None]


def _near_miss(refusal: Refusal) -> tuple[str, str] | None:
    return (refusal.text, refusal.suggestion) if isinstance(refusal, Unknown) and refusal.suggestion else None
