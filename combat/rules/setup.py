"""Sides, starting places and changes to the map, in either game."""

from collections.abc import Container, Iterable
from itertools import chain, islice, product
from math import isqrt
from typing import Any, Literal, Protocol

from combat.rules.battlefield import Battlefield
from combat.rules.commands import AddLabel, Paint
from combat.rules.grid import WAYS, Cell, Facing, column_name
from common.errors import Refusal
from common.phrases import Text, phrase

MAX_FIGHTERS = 200
MAX_SIDES = 8
PLAYERS = "players"
FOES = "foes"

Stage = Literal["muster", "fighting", "over"]


class OnTheField(Protocol):
    """A fighter of either game."""

    @property
    def side(self) -> str: ...
    @property
    def at(self) -> Cell: ...
    @property
    def player(self) -> bool: ...
    @property
    def hidden(self) -> bool: ...
    @property
    def stands(self) -> bool: ...


class SomePlay(Protocol):
    """A command in progress, in either game."""

    fight: Any

    def alter(self, **changes: Any) -> None: ...
    def change(self, fighter: Any, /, **changes: Any) -> Any: ...
    def tell(self, kind: str, /, **facts: Any) -> None: ...


def side_label(side: str) -> Text:
    return {PLAYERS: phrase("Players"), FOES: phrase("Foes")}.get(side, side)


def check_head_count(total: int) -> None:
    if total > MAX_FIGHTERS:
        reason = phrase("A fight holds at most {limit} fighters; this would make {total}.")
        raise Refusal(reason.of(limit=MAX_FIGHTERS, total=total), "limits")


def with_side(sides: tuple[str, ...], side: str) -> tuple[str, ...]:
    if side not in sides and len(sides) >= MAX_SIDES:
        raise Refusal(phrase("A fight has at most {limit} sides.", limit=MAX_SIDES), "limits")
    return sides if side in sides else (*sides, side)


def numbered(name: str, number: int) -> str:
    if number < -1:
        return f"{name} {column_name(-number - 1)}"
    return f"{name} {number}" if number > 0 else name


def cells_of_hidden_allies(fighters: Iterable[OnTheField], mover: OnTheField) -> frozenset[Cell]:
    """Returns the cells that a GM's fighter knows his side to hide in. A player's fighter knows of none."""
    known = () if mover.player or mover.hidden else fighters
    return frozenset(each.at for each in known if each.hidden and each.side == mover.side and each.stands)


def facing_of(side: str) -> Facing:
    return "e" if side == PLAYERS else "w" if side == FOES else "s"


def ranks_for(field: Battlefield, taken: Container[Cell], side: str, count: int, *, hidden: bool) -> list[Cell]:
    """Picks starting cells in ranks that face the middle, front and centre first. The main sides start four apart."""
    facing = facing_of(side)
    (east, south), gap = WAYS[facing], 4 if facing == "s" else 2
    frontage = max(6, isqrt(2 * count))
    files = [(n + 1) // 2 * (1 if n % 2 else -1) for n in range(frontage)]
    ranks = [
        (field.width // 2 - east * depth + south * file, (field.height - 1) // 2 - south * depth + abs(east) * file)
        for depth in range(gap, max(field.width, field.height))
        for file in files
    ]
    if hidden:
        # From the rear, or those who join later would leave a telling gap around them.
        ranks.reverse()
    anywhere = product(range(field.width), range(field.height))
    free = (cell for cell in dict.fromkeys(chain(ranks, anywhere)) if field.is_open(cell) and cell not in taken)
    cells = list(islice(free, count))
    if len(cells) < count:
        raise Refusal(phrase("The map has room for only {count} more. Make it larger first.", count=len(cells)), "map")
    return cells


def paint(play: SomePlay, command: Paint) -> None:
    """Paints the map, but puts no obstacle on a fighter in sight. A gap left for a hidden one would give him away."""
    field = play.fight.map
    for cell in command.cells:
        field.check_on_map(cell)
    blocks = command.brush in ("walls", "ditches", "palisades")
    cells = set(command.cells) - {each.at for each in play.fight.seen if blocks and each.stands}
    if not cells:
        raise Refusal(phrase("Somebody stands there. Move him first."), "map")
    play.alter(map=field.painted(command.brush, cells))
    play.tell("paint", brush=command.brush, cells=len(cells))


def label(play: SomePlay, command: AddLabel) -> None:
    play.fight.map.check_on_map(command.label.at)
    play.alter(map=play.fight.map.labelled(command.label))
    play.tell("label", text=command.label.text, to=list(command.label.at))
