"""Helpers for each game's `visibility`. Only listed fields reach the players, so a new one starts out withheld."""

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
    """Copies a dataclass, giving each field that is not allowed its stand-in, or else its default."""
    kind: Any = type(whole)
    changes = _defaults_beyond(kind, allowed) | stand_ins
    return changed(whole, **changes) if changes else whole
