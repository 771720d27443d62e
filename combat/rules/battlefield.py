"""The map that a fight is fought on."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Annotated, Any, Literal

from annotated_types import Interval, Len, MaxLen

from combat.rules.grid import Cell
from common.errors import Refusal
from common.phrases import phrase

MIN_SIZE = 4
MAX_SIZE = 60
MAX_LABELS = 100

Size = Annotated[int, Interval(ge=1, le=MAX_SIZE)]
Cells = Annotated[frozenset[Cell], MaxLen(MAX_SIZE**2)]
Brush = Literal["walls", "rough", "ditches", "palisades", "cover", "high", "low", "open"]

# A cell has one kind of ground and one height; cover goes with any of them.
GROUND = ("walls", "rough", "ditches", "palisades")
HEIGHTS = ("high", "low")
LAYERS = (*HEIGHTS, *GROUND, "cover")
BRUSHES = {
    "walls": phrase("Wall"),
    "rough": phrase("Rough ground"),
    "ditches": phrase("Ditch"),
    "palisades": phrase("Palisade"),
    "cover": phrase("Cover"),
    "high": phrase("High ground"),
    "low": phrase("Low ground"),
    "open": phrase("Open ground"),
}


@dataclass(frozen=True)
class Label:
    at: Cell
    text: Annotated[str, Len(1, 40)]


@dataclass(frozen=True, kw_only=True)
class Battlefield:
    width: Size = 40
    height: Size = 30
    walls: Cells = frozenset()
    rough: Cells = frozenset()
    ditches: Cells = frozenset()
    palisades: Cells = frozenset()
    cover: Cells = frozenset()
    high: Cells = frozenset()
    low: Cells = frozenset()
    labels: Annotated[tuple[Label, ...], MaxLen(MAX_LABELS)] = ()

    def holds(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.width and 0 <= cell[1] < self.height

    def is_barrier(self, cell: Cell) -> bool:
        return cell in self.ditches or cell in self.palisades

    def is_open(self, cell: Cell) -> bool:
        return self.holds(cell) and cell not in self.walls and not self.is_barrier(cell)

    def cost(self, cell: Cell) -> int:
        return 2 if cell in self.rough else 1

    def level(self, cell: Cell) -> int:
        return (cell in self.high) - (cell in self.low)

    def check_on_map(self, cell: Cell) -> None:
        if not self.holds(cell):
            raise Refusal(phrase("That cell is off the map."), "step")

    def check_open(self, cell: Cell) -> None:
        self.check_on_map(cell)
        if not self.is_open(cell):
            raise Refusal(phrase("Nobody can stand in a wall, a ditch or a palisade."), "step")

    def painted(self, brush: Brush, cells: Iterable[Cell]) -> "Battlefield":
        stroke = frozenset(cells)
        wiped = LAYERS if brush == "open" else GROUND if brush in GROUND else HEIGHTS if brush in HEIGHTS else ()
        changes: dict[str, Any] = {layer: getattr(self, layer) - stroke for layer in wiped}
        if brush == "open":
            changes["labels"] = tuple(label for label in self.labels if label.at not in stroke)
        else:
            changes[brush] = getattr(self, brush) | stroke
        return replace(self, **changes)

    def labelled(self, label: Label) -> "Battlefield":
        others = tuple(other for other in self.labels if other.at != label.at)
        if len(others) >= MAX_LABELS:
            raise Refusal(phrase("A map holds at most {limit} labels.", limit=MAX_LABELS), "limits")
        return replace(self, labels=(*others, label))

    def resized(self, width: int, height: int) -> "Battlefield":
        sized = replace(self, width=width, height=height)
        return sized.painted("open", (cell for cell in self.marked if not sized.holds(cell)))

    @property
    def marked(self) -> set[Cell]:
        return {label.at for label in self.labels}.union(*(getattr(self, layer) for layer in LAYERS))
