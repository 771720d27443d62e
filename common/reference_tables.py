"""A table of the rules reference, made from the figures that the app plays by."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeVar

from common.phrases import Text

Outcome = TypeVar("Outcome")


@dataclass(frozen=True)
class Row:
    """A row of a table. With an `anchor`, a link can lead to it."""

    label: object
    cells: Sequence[object]
    anchor: str = ""


@dataclass(frozen=True)
class ReferenceTable:
    """A table or, with no `heads`, a list of terms that each have one cell of description."""

    rows: Sequence[Row]
    heads: Sequence[object] = ()
    caption: Text = ""

    def __hash__(self) -> int:
        """Hashes only the heads and labels, since rows and cells may be lists."""
        return hash((tuple(self.heads), tuple(row.label for row in self.rows)))


def bands(highest: Mapping[Outcome, int]) -> Iterator[tuple[str, Outcome]]:
    """Yields the range of d100 faces for each outcome, given the highest face of each."""
    low = 1
    for outcome, high in highest.items():
        yield "–".join(f"{face % 100:02}" for face in dict.fromkeys((low, high))), outcome
        low = high + 1
