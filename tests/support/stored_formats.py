"""Reads the defaults of stored dataclasses, which are part of the format."""

from dataclasses import MISSING, fields, is_dataclass
from pathlib import Path
from typing import get_args, get_origin

FIXTURES = Path(__file__).parents[1] / "fixtures"


REQUIRED = "(required)"


def defaults_in(kinds):
    """By dataclass and field, for all that can be reached from these types."""
    found = {}
    for kind in kinds:
        if isinstance(plain := get_origin(kind) or kind, type) and is_dataclass(plain):
            found[plain.__name__] = {field.name: default_of(field) for field in fields(plain)}
            found |= defaults_in(field.type for field in fields(plain))
        found |= defaults_in(get_args(kind))
    return found


def default_of(field):
    value = field.default if field.default_factory is MISSING else field.default_factory()
    if is_dataclass(value):
        return f"({type(value).__name__})" if value == type(value)() else repr(value)
    return REQUIRED if value is MISSING else list(value) if isinstance(value, tuple | frozenset) else value
