"""The rules that both games share for setting a fight up: sides, starting places, the map, joining and hiding."""

from collections import Counter
from collections.abc import Collection, Iterable
from itertools import product
from math import isqrt
from typing import Any, Literal, Protocol

from combat.rules.battlefield import WAYS, Battlefield, Cell, Facing, column_name, footprint, neighbours
from combat.rules.commands import AddLabel, Paint, Place
from combat.rules.doors import with_doors
from combat.rules.protocols import SomeFighter
from combat.rules.routes import nearest_free
from combat.rules.tokens import Spot, blocked_by, cells_of
from common.errors import Refusal
from common.phrases import Text, phrase

MAX_FIGHTERS = 200
MAX_SIDES = 8
PLAYERS = "players"
FOES = "foes"

Stage = Literal["muster", "fighting", "over"]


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


def cells_of_hidden_allies(fighters: Iterable[SomeFighter], mover: SomeFighter) -> frozenset[Cell]:
    """Returns the cells that a GM's fighter knows his side to hide in. A player's fighter knows of none."""
    known = () if mover.player or mover.hidden else fighters
    return frozenset(
        blocked_by((each for each in known if each.hidden and each.side == mover.side and each.stands), mover.size)
    )


def facing_of(side: str) -> Facing:
    return "e" if side == PLAYERS else "w" if side == FOES else "s"


def _within_walls(field: Battlefield, cells: Collection[Cell]) -> set[Cell]:
    """Returns the cells that can be walked to from these, through any door that is not locked or secret."""
    field, queue, found = with_doors(field, "closed", "open"), list(cells), set(cells)
    for cell in queue:
        fresh = [near for near in neighbours(cell) if near not in found and field.can_step(cell, near)]
        found.update(fresh)
        queue += fresh
    return found


def ranks_for(
    field: Battlefield, taken: Iterable[Cell], side: str, count: int, *, hidden: bool, size: int = 1
) -> list[Cell]:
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
    places = [*ranks, *product(range(field.width), range(field.height))]
    cells, used = list[Cell](), set(taken)
    if field.edges:
        # The rock between rooms is made of open cells too.
        inside = _within_walls(field, used)
        places.sort(key=lambda cell: cell not in inside)
    for cell in places:
        if len(cells) == count:
            break
        if field.is_open(cell, size) and used.isdisjoint(footprint(cell, size)):
            cells.append(cell)
            used.update(footprint(cell, size))
    if len(cells) < count:
        raise Refusal(phrase("The map has room for only {count} more. Make it larger first.", count=len(cells)), "map")
    return cells


def out_of_the_way(fight: Any, cells: Collection[Cell]) -> list[Place]:
    """Returns commands that move the hidden off these cells. A gap left for one would show where they stand."""
    standing = {each.id: Spot(each.at, each.size) for each in fight.fighters if each.stands and not fight.mapless}
    moves = []
    for each in fight.fighters:
        if each.hidden and each.id in standing and any(cell in cells for cell in cells_of(each)):
            del standing[each.id]
            taken = blocked_by([*standing.values(), *map(Spot, cells)], each.size)
            standing[each.id] = Spot(to := nearest_free(fight.map, each.at, taken, each.size), each.size)
            moves.append(Place(do="place", fighter=each.id, to=to))
    return moves


def paint(play: SomePlay, command: Paint) -> None:
    """Paints the map, but puts no obstacle on a fighter in sight. A gap left for a hidden one would give him away."""
    field = play.fight.map
    for cell in command.cells:
        field.check_on_map(cell)
    blocks = command.brush in ("walls", "ditches", "palisades")
    cells = set(command.cells) - blocked_by(each for each in play.fight.seen if blocks and each.stands).keys()
    if not cells:
        raise Refusal(phrase("Somebody stands there. Move them first."), "map")
    play.alter(map=field.painted(command.brush, cells))
    play.tell("paint", brush=command.brush, cells=len(cells))


def label(play: SomePlay, command: AddLabel) -> None:
    play.fight.map.check_on_map(command.label.at)
    play.alter(map=play.fight.map.labelled(command.label))
    play.tell("label", text=command.label.text, to=list(command.label.at))


def check_can_join(fight: Any, recruit: Any) -> None:
    name = recruit.name or recruit.id
    if fight.find(recruit.id):
        raise Refusal(phrase("{name} is already in this fight.", name=name), "stages")
    if recruit.at is None and not fight.mapless:
        raise Refusal(phrase("{name} needs a cell to stand on.", name=name), "map")


def take_number(play: SomePlay, name: str, *, hidden: bool = False, one_of_many: bool = False) -> int:
    """Gives out the next number for a name. The hidden count apart, below nought, and a lone fighter gets none."""
    counter = f"-{name}" if hidden else f"+{name}"
    number = play.fight.numbers.get(counter, 0) + 1
    play.alter(numbers=play.fight.numbers | {counter: number})
    return -number if hidden else number if one_of_many or number > 1 else 0


def reserve_number(play: SomePlay, name: str, number: int) -> None:
    """Counts a number that the GM has set, so that no newcomer is given it."""
    counter = f"-{name}" if number < 0 else f"+{name}"
    play.alter(numbers=play.fight.numbers | {counter: max(play.fight.numbers.get(counter, 1), abs(number))})


def tell_hidden_apart(play: SomePlay) -> None:
    """Gives a letter to a hidden fighter who is called like another. Renaming the one in sight would betray him."""
    if not any(each.hidden for each in play.fight.fighters):
        return
    labels = Counter(each.label for each in play.fight.fighters)
    for fighter in play.fight.fighters:
        if fighter.hidden and fighter.name and labels[fighter.label] > 1:
            labels[fighter.label] -= 1
            # The first of the hidden goes by the bare name.
            count = max(1, play.fight.numbers.get(f"-{fighter.name}", 0)) + 1
            play.alter(numbers=play.fight.numbers | {f"-{fighter.name}": count})
            play.change(fighter, number=-count)


def check_can_hide(fighter: Any, *, busy: bool) -> None:
    if fighter.player:
        raise Refusal(phrase("A player’s character cannot be hidden from the players."), "hidden")
    if fighter.hidden:
        raise Refusal(phrase("{name} is already hidden.", name=fighter.label), "hidden")
    if busy:
        raise Refusal(phrase("{name} is in the middle of a blow. Settle it first.", name=fighter.label), "hidden")


def keep_hidden(play: Any, fighter: Any) -> bool:
    """Makes one whom only the fog hides stay hidden when it lifts. Says whether the fighter was such a one."""
    if fighter.fogged:
        play.tell("hide", play.change(fighter, fogged=False))
    return bool(fighter.fogged)


def check_can_grow(fight: Any, before: Any, after: Any) -> None:
    if after.size > before.size and after.stands and not fight.mapless:
        others = (each for each in fight.fighters if each.stands and each.id != after.id)
        if after.at in blocked_by(others, after.size) or not fight.map.is_open(after.at, after.size):
            raise Refusal(phrase("{name} has no room to be that large here.", name=after.label), "size")


def mark_hidden(play: SomePlay, fighter: Any) -> None:
    """Hides a fighter. Before the start it renumbers his namesakes, or 1, 2, 4 would tell that one is missing."""
    play.change(fighter, hidden=True)
    if play.fight.stage == "muster" and fighter.name:
        play.change(fighter, number=take_number(play, fighter.name, hidden=True))
        namesakes = [each for each in play.fight.seen if each.name == fighter.name]
        for number, each in enumerate(namesakes, 1):
            play.change(each, number=number if namesakes[1:] else 0)
        play.alter(numbers=play.fight.numbers | {f"+{fighter.name}": len(namesakes)})


def mark_seen(play: SomePlay, fighter: Any, *, one_of_many: bool) -> Any:
    """Brings a hidden fighter into sight, with a number among those who are there already."""
    number = take_number(play, fighter.name, one_of_many=one_of_many) if fighter.number < 0 else fighter.number
    return play.change(fighter, hidden=False, fogged=False, number=number)


def to_reveal(fight: Any, command: Any) -> list[Any]:
    """Lists whom `reveal` brings into sight. For `reveal_band` that is all the hidden of his name and side."""
    one = fight.fighter(command.fighter)
    if command.do == "reveal":
        if not one.hidden:
            raise Refusal(phrase("{name} is already in sight.", name=one.label), "hidden")
        return [one]
    band = [each for each in fight.fighters if each.hidden and (each.name, each.side) == (one.name, one.side)]
    if len(band) < 2:
        raise Refusal(phrase("{name} has no band in hiding.", name=one.label), "hidden")
    return band
