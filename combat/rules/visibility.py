"""Allow lists: what a list does not name never reaches the players, so a new field starts out withheld."""

from dataclasses import MISSING, fields
from functools import cache
from typing import Any, TypeVar

from common.frozen import changed

T = TypeVar("T")


def names(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


@cache
def _defaults_beyond(kind: Any, allowed: frozenset[str]) -> dict[str, Any]:
    return {
        each.name: each.default if each.default_factory is MISSING else each.default_factory()
        for each in fields(kind)
        if each.name not in allowed
    }


def only(whole: T, allowed: frozenset[str], /, **stand_ins: Any) -> T:
    """A copy of a dataclass in which every other field has its stand-in, or else its default."""
    kind: Any = type(whole)
    changes = _defaults_beyond(kind, allowed) | stand_ins
    return changed(whole, **changes) if changes else whole
