"""Carries conditions that last until they are lifted between a fight and a sheet."""

from collections.abc import Iterable, Iterator
from typing import Any, Protocol, TypeVar


class Condition(Protocol):
    @property
    def name(self) -> str: ...
    @property
    def is_lasting(self) -> bool: ...


C = TypeVar("C", bound=Condition)


def lasting(conditions: Iterable[C]) -> tuple[C, ...]:
    return tuple(each for each in conditions if each.is_lasting)


def conditions_not_in(these: Iterable[C], those: tuple[C, ...]) -> tuple[C, ...]:
    return tuple(each for each in these if each not in those)


def conditions_undone(now: tuple[C, ...], began: tuple[C, ...], ended: tuple[C, ...], *, limit: int) -> tuple[C, ...]:
    by_name: dict[str, C] = {each.name: each for each in ended + conditions_not_in(now, began)}
    return tuple(by_name.values())[:limit]


def condition_commands(
    fighter_id: str, his: tuple[C, ...], old: tuple[C, ...], new: tuple[C, ...], *, limit: int
) -> Iterator[dict[str, Any]]:
    """Yields the commands, as JSON, that bring a sheet's change from `old` to `new` into the fight."""
    lifted = [each for each in conditions_not_in(old, new) if each in his]
    for each in lifted:
        yield {"do": "lift_condition", "fighter": fighter_id, "name": each.name}
    for each in conditions_not_in(new, old)[: limit - len(his) + len(lifted)]:
        yield {"do": "add_condition", "fighter": fighter_id, "condition": vars(each)}
