"""Checks a fight that comes from an archive. They must be quick, since every stored step goes through them."""

import re
from collections.abc import Container, Iterable
from typing import Any

from combat.rules.replaying import check_marks
from combat.rules.setup import MAX_FIGHTERS, MAX_SIDES
from common.errors import Refusal
from common.json_files import shown, unfit
from common.phrases import joined, phrase

MOST_ROUNDS = 999_999
# Ids go into addresses.
SLUG = re.compile(r"[-a-zA-Z0-9_]+")


def check_known(field: str, keys: Iterable[object], known: Container[object]) -> None:
    for key in keys:
        if key not in known:
            cause = phrase("“{key}” is named here, but there is no such thing", key=shown(key))
            raise Refusal(joined([field, cause], ": "))


def _require(field: str, value: object, holds: object) -> None:
    if not holds:
        raise Refusal(joined([field, unfit(value)], ": "))


def check_slug(field: str, value: str) -> None:
    _require(field, value, SLUG.fullmatch(value))


def check_common_fields(fight: Any) -> None:
    ids = {each.id for each in fight.fighters}
    _require("round", fight.round, 0 < fight.round <= MOST_ROUNDS)
    _require("fighters", len(fight.fighters), len(ids) == len(fight.fighters) <= MAX_FIGHTERS)
    _require("sides", fight.sides, 0 < len(set(fight.sides)) == len(fight.sides) <= MAX_SIDES)
    check_marks(fight.map)
    for each in fight.fighters:
        check_slug("id", each.id)
        _require("at", each.at, fight.mapless or fight.map.holds(each.at))
        check_known("side", [each.side], fight.sides)
