"""What must hold of a fight that comes from a file. It is quick, since every stored step is put to it."""

import re
from collections.abc import Container, Iterable

from combat.la_rochelle.rules import fight as la_rochelle
from combat.old_world.rules import fight as old_world
from combat.rules.replaying import check_marks
from combat.rules.setup import MAX_FIGHTERS, MAX_SIDES
from common.errors import Refusal
from common.json_files import shown, unfit
from common.phrases import joined, phrase

MOST_ROUNDS = 999_999
# Ids go into addresses.
SLUG = re.compile(r"[-a-zA-Z0-9_]+")


def _among(field: str, keys: Iterable[object], known: Container[object]) -> None:
    for key in keys:
        if key not in known:
            cause = phrase("“{key}” is named here, but there is no such thing", key=shown(key))
            raise Refusal(joined([field, cause], ": "))


def _sound(field: str, value: object, holds: object) -> None:
    if not holds:
        raise Refusal(joined([field, unfit(value)], ": "))


def check_fight(fight: la_rochelle.Fight | old_world.Fight) -> None:
    ids = {each.id for each in fight.fighters}
    _sound("round", fight.round, 0 < fight.round <= MOST_ROUNDS)
    _sound("fighters", len(fight.fighters), len(ids) == len(fight.fighters) <= MAX_FIGHTERS)
    _sound("sides", fight.sides, 0 < len(set(fight.sides)) == len(fight.sides) <= MAX_SIDES)
    check_marks(fight.map)
    for each in fight.fighters:
        _sound("id", each.id, SLUG.fullmatch(each.id))
        _sound("at", each.at, fight.mapless or fight.map.holds(each.at))
        _among("side", [each.side], fight.sides)
    if isinstance(fight, la_rochelle.Fight):
        _among("side_up", [fight.side_up], fight.sides)
        _among("weapon", (key for each in fight.fighters for key in (each.weapon, *each.weapon_keys)), fight.weapons)
        _among("attacks", (each.target for each in fight.attacks), ids)
        _among("bumps", (key for each in fight.bumps for key in (each.mover, each.lurker, *each.ends)), ids)
        for unit in fight.units:
            _sound("units", unit.id, SLUG.fullmatch(unit.id))
    else:
        _among("order", (*fight.order, *filter(None, [fight.active])), ids)
        _among("weapon", (key for each in fight.fighters for key in (*each.held, *(each.arms or ()))), fight.weapons)
        _among("agenda", [prompt.who] if (prompt := fight.prompt) else [], ids)
