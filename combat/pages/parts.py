"""Pieces of an encounter page that look the same in every game."""

from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import pairwise
from typing import NamedTuple, TypeVar, cast

from django.template.loader import render_to_string
from django.utils.translation import get_language

from combat.models import Encounter
from combat.rules.battlefield import COMPASS, Cell, offset, way_to
from combat.rules.protocols import SomeFight, SomeFighter
from combat.rules.roster import FOES, PLAYERS, side_label
from common.phrases import Text, phrase

T = TypeVar("T")
CELL = 40
BAR = 26
NAMES_SHOWN = 4
OTHERS_SHOWN = 6
CHIPS_SHOWN = 4
MASKED_HEALTH = (phrase("down"), phrase("hurt"), phrase("unhurt"))


@cache
def _bearing(shift: Cell) -> str:
    return str(COMPASS.index(way_to((0, 0), shift)))


def bearings(start: Cell, cells: tuple[Cell, ...]) -> str:
    """Encodes a route as one digit a step, clockwise from north."""
    return "".join(_bearing(offset(here, there)) for here, there in pairwise((start, *cells)))


def colour_of(fight: SomeFight, side: str) -> int:
    others = [each for each in fight.sides if each not in (PLAYERS, FOES)]
    return 0 if side == PLAYERS else 1 if side == FOES else 2 + others.index(side) % 3


def token_of(fighter: SomeFighter, health: float) -> dict[str, object]:
    """Returns a token's position, initials and health bar. `health` runs from 0 to 1."""
    name = fighter.name or fighter.id
    mark = fighter.label.removeprefix(name).strip()
    return {
        "x": fighter.at[0] * CELL + CELL // 2,
        "y": fighter.at[1] * CELL + CELL // 2,
        "cell": f"{fighter.at[0]},{fighter.at[1]}",
        "initials": name[:1] + mark if mark else name[:2],
        "bar": max(0, round(BAR * health)),
    }


class Side(NamedTuple):
    number: int
    name: Text
    colour: int


def sides_of(fight: SomeFight) -> Iterator[tuple[dict[str, str], list[str]]]:
    """Yields the rendered heading of each side that has fighters, with their ids."""
    for number, side in enumerate(fight.sides):
        if ids := [fighter.id for fighter in fight.fighters if fighter.side == side]:
            heading = Side(number, side_label(side), colour_of(fight, side))
            yield {f"side-{number}": rendered("combat/side.html", heading)}, ids


def status_line(encounter: Encounter, standing: list[str], *, gm: bool, **awaited: object) -> str:
    """Renders the round and who is awaited. `standing` lists the sides that still fight."""
    context = {
        "encounter": encounter,
        "fight": encounter.fight_for(gm=gm),
        "gm": gm,
        "version": encounter.version_for(gm=gm),
        "holder": side_label(standing[0]) if len(standing) == 1 else None,
    }
    return render_to_string("combat/status.html", context | awaited)


def rendered(template: str, card: Hashable) -> str:
    return _rendered(template, card, get_language())


@lru_cache(maxsize=10_000)
def _rendered(template: str, card: Hashable, language: str) -> str:
    """Renders a card or a token once, since a command changes only one or two of up to two hundred."""
    return render_to_string(template, {"card": card})


@dataclass
class _Last:
    # One attribute, so that no thread reads one's inputs with another's result.
    entry: tuple[object, object] = (None, None)


@lru_cache(maxsize=10_000)
def _last(place: Hashable, language: str) -> _Last:
    return _Last()


def unless_unchanged(place: Hashable, inputs: object, make: Callable[[], T]) -> T:
    """Returns what was last made for this place if its inputs were equal. They need not be hashable."""
    last = _last(place, get_language())
    known, made = last.entry
    if known != inputs:
        last.entry = inputs, (made := make())
    return cast(T, made)
