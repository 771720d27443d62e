"""What both games' printed sheets have in common."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from common.phrases import Text, joined
from economy.pages.things import Row, groups_of
from economy.rules.kit import Kit
from economy.rules.money import WORTH, Coinage

# Beyond this a row of boxes is no use to a pencil, and the figure stands alone.
MOST_BOXES = 40


@dataclass(frozen=True)
class Tally:
    """A figure that changes in play. `boxes` are true where they are crossed off."""

    label: Text
    value: object = ""
    boxes: tuple[bool, ...] = ()


def tally(label: Text, left: float, most: int) -> Tally:
    boxes = tuple(box >= left for box in range(most)) if most <= MOST_BOXES else ()
    return Tally(label, f"{left:g}/{most}", boxes)


def blank_tally(label: Text, most: int) -> Tally:
    return Tally(label, boxes=(False,) * most)


def spare_lines(used: int, least: int, spare: int = 2) -> range:
    """Ruled lines to fill a list up to `least`, and always some to write on."""
    return range(max(spare, least - used))


@dataclass(frozen=True)
class Entry:
    depth: int
    label: Text
    about: Text
    weight: float | None


def _entries(kit: Kit, rows: list[Row], depth: int = 0) -> Iterator[Entry]:
    for row in rows:
        thing = row.thing
        # A plain weapon that he carries has its figures in the table of weapons.
        listed = kit.goods(thing).weapon and thing in kit.carried and not thing.name and thing.value is None
        notes = [thing.note if listed else row.about, row.tag, row.damage, row.gauge.text if row.gauge else ""]
        yield Entry(depth, kit.measures.counted(thing), joined(notes, " · "), row.weight)
        yield from _entries(kit, row.rows, depth + 1)


def belongings(coinage: Coinage, kit: Kit | None, lines: int) -> dict[str, Any]:
    groups = [(group.title, list(_entries(kit, group.rows))) for group in groups_of(kit)] if kit else []
    return {
        "kit": groups,
        "kit_lines": spare_lines(sum(1 + len(entries) for _title, entries in groups), lines, 3),
        "purse": [Tally(coinage.name(coin), kit.coins[coin] if kit else "") for coin in WORTH],
    }
