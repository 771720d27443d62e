"""A table of the rules reference, made from the figures that the app plays by."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeVar

from common.phrases import Text

Outcome = TypeVar("Outcome")


@dataclass(frozen=True)
class Row:
    """With an `anchor`, a link can lead to this row."""

    label: object
    cells: Sequence[object]
    anchor: str = ""


@dataclass(frozen=True)
class Table:
    """With no `heads` it is a list of terms, each with one cell that describes it."""

    rows: Sequence[Row]
    heads: Sequence[object] = ()
    caption: Text = ""

    def __hash__(self) -> int:
        """Rows and cells may be lists. Equality still compares every cell."""
        return hash((tuple(self.heads), tuple(row.label for row in self.rows)))


def bands(highest: Mapping[Outcome, int]) -> Iterator[tuple[str, Outcome]]:
    """The faces of a d100 that give each outcome, from the highest face of each."""
    low = 1
    for outcome, high in highest.items():
        yield "–".join(f"{face % 100:02}" for face in dict.fromkeys((low, high))), outcome
        low = high + 1
