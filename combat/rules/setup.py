"""Who and what goes onto the field, in either game."""

from collections import Counter
from collections.abc import Container, Iterable, Mapping, Sequence
from itertools import chain, islice, product
from math import isqrt
from typing import Literal, Protocol, TypeVar

from combat.rules.battlefield import Battlefield
from combat.rules.commands import Paint
from combat.rules.grid import WAYS, Cell, Facing, column_name
from common.errors import Refusal
from common.frozen import changed
from common.phrases import Text, phrase

MAX_FIGHTERS = 200
MAX_SIDES = 8
PLAYERS = "players"
FOES = "foes"

Stage = Literal["muster", "fighting", "over"]


class OnTheField(Protocol):
    """A fighter of either game."""

    @property
    def name(self) -> str: ...
    @property
    def label(self) -> str: ...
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


F = TypeVar("F", bound=OnTheField)


def side_label(side: str) -> Text:
    return {PLAYERS: phrase("Players"), FOES: phrase("Foes")}.get(side, side)


def check_head_count(total: int) -> None:
    if total > MAX_FIGHTERS:
        reason = phrase(
            "A fight holds at most {limit} fighters; this would make {total}.", limit=MAX_FIGHTERS, total=total
        )
        raise Refusal(reason, "limits")


def with_side(sides: tuple[str, ...], side: str) -> tuple[str, ...]:
    if side not in sides and len(sides) >= MAX_SIDES:
        raise Refusal(phrase("A fight has at most {limit} sides.", limit=MAX_SIDES), "limits")
    return sides if side in sides else (*sides, side)


def next_number(
    numbers: Mapping[str, int], name: str, *, hidden: bool, one_of_many: bool
) -> tuple[dict[str, int], int]:
    """The counts with him in them, and the number that tells him from his namesakes."""
    counter = f"-{name}" if hidden else f"+{name}"
    number = numbers.get(counter, 0) + 1
    return {**numbers, counter: number}, -number if hidden else number if one_of_many or number > 1 else 0


def numbered(name: str, number: int) -> str:
    if number < -1:
        return f"{name} {column_name(-number - 1)}"
    return f"{name} {number}" if number > 0 else name


def told_apart(fighters: Sequence[F], numbers: dict[str, int]) -> tuple[tuple[F, ...], dict[str, int]]:
    """A hidden fighter who is called like another gets a letter. Renaming the one in sight would betray him."""
    labels, renamed = Counter(each.label for each in fighters), []
    for fighter in fighters:
        if fighter.hidden and fighter.name and labels[fighter.label] > 1:
            labels[fighter.label] -= 1
            # The first of the hidden goes by the bare name.
            count = max(1, numbers.get(f"-{fighter.name}", 0)) + 1
            numbers, fighter = numbers | {f"-{fighter.name}": count}, changed(fighter, number=-count)
        renamed.append(fighter)
    return tuple(renamed), numbers


def cells_of_hidden_allies(fighters: Iterable[OnTheField], mover: OnTheField) -> frozenset[Cell]:
    """The GM's fighters know where their own side lies in wait. The players do not."""
    known = () if mover.player or mover.hidden else fighters
    return frozenset(each.at for each in known if each.hidden and each.side == mover.side and each.stands)


def facing_of(side: str) -> Facing:
    return "e" if side == PLAYERS else "w" if side == FOES else "s"


def ranks_for(field: Battlefield, taken: Container[Cell], side: str, count: int, *, hidden: bool) -> list[Cell]:
    """Ranks that face the middle, the first man at the front and centre. The two main sides start four cells apart."""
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


def cells_to_paint(field: Battlefield, command: Paint, standing: set[Cell]) -> set[Cell]:
    """`standing` leaves out the hidden: a gap in a wall would give them away."""
    for cell in command.cells:
        field.check_on_map(cell)
    cells = set(command.cells) - (standing if command.brush in ("walls", "ditches", "palisades") else set())
    if not cells:
        raise Refusal(phrase("Somebody stands there. Move him first."), "map")
    return cells
