"""Where newcomers first stand, until the GM moves them."""

from itertools import chain, islice, product
from math import isqrt

from campaigns.rules.phrases import phrase
from campaigns.rules.refusal import Refusal
from combat.rules.grid import WAYS, Cell, Facing
from combat.rules.la_rochelle.fight import FOES, PLAYERS, Fight
from combat.rules.la_rochelle.roster import occupied


def places_for(fight: Fight, side: str, count: int, *, hidden: bool = False) -> tuple[list[Cell], Facing]:
    """Ranks that face the middle, the first man at the front and centre. The two main sides start four cells apart."""
    field, taken = fight.map, occupied(fight)
    facing: Facing = "e" if side == PLAYERS else "w" if side == FOES else "s"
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
        raise Refusal(phrase("The map has room for only {count} more. Make it larger first.", count=len(cells)))
    return cells, facing
