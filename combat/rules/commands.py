"""The commands that are the same in both games."""

from dataclasses import dataclass
from typing import Annotated, Literal

from annotated_types import Interval, Len, MaxLen

from combat.rules.battlefield import MAX_SIZE, Brush, Cell, Label, Size
from common.log_lines import MAX_PROSE

Key = Annotated[str, Len(1, 60)]
Face = Annotated[int, Interval(ge=-999_999, le=999_999)]


@dataclass(frozen=True, kw_only=True)
class Command:
    """The base of all commands. Its fields record how one was given, and the engine reads none of them."""

    dice: Annotated[tuple[Face, ...], MaxLen(1000)] = ()
    typed: bool = False
    prose: Annotated[str, MaxLen(MAX_PROSE)] = ""


@dataclass(frozen=True, kw_only=True)
class Action(Command):
    """A command that a fighter gives. All other commands are the GM's."""

    by: Key


@dataclass(frozen=True, kw_only=True)
class Order(Command):
    """A command of the GM's about one fighter."""

    fighter: Key


@dataclass(frozen=True, kw_only=True)
class Place(Order):
    do: Literal["place"]
    to: Cell


@dataclass(frozen=True, kw_only=True)
class Paint(Command):
    do: Literal["paint"]
    brush: Brush
    cells: Annotated[tuple[Cell, ...], Len(1, MAX_SIZE**2)]


@dataclass(frozen=True, kw_only=True)
class AddLabel(Command):
    do: Literal["label"]
    label: Label


@dataclass(frozen=True, kw_only=True)
class Resize(Command):
    do: Literal["resize"]
    width: Size
    height: Size
    mapless: bool = False
