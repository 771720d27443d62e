"""Renders a piece of a page once for as long as it stays the same. Each is remembered by all that it is made from."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import lru_cache
from typing import TypeVar, cast

from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import get_language

T = TypeVar("T")


def fragment(template: str, **context: Hashable) -> SafeString:
    """Renders a template from immutable values."""
    return _rendered(template, tuple(context.items()), get_language())


@lru_cache(maxsize=2500)
def _rendered(template: str, context: tuple[tuple[str, Hashable], ...], language: str) -> SafeString:
    return render_to_string(template, dict(context))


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
