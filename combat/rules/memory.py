"""What the tactic has already worked out in one forecast, which asks it the same things thousands of times.

In live play there is no memory, and everything is worked out afresh. Within a forecast the map, the weapons, the house
rules and each fighter's own figures never change, so a key need not hold them.
"""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, TypeVar

T = TypeVar("T")

MAX_REMEMBERED = 30_000
# More fighters than this never stand the same way twice, so where they all stand is not worth remembering.
CROWD = 16

_memory: ContextVar[dict[Hashable, Any] | None] = ContextVar("memory", default=None)
_UNKNOWN: Any = object()


@contextmanager
def remembering() -> Iterator[None]:
    """For the runs of one trial, and no other."""
    token = _memory.set({})
    try:
        yield
    finally:
        _memory.reset(token)


def recall(situation: Hashable | None, work_out: Callable[..., T], *arguments: Any) -> T:
    """`situation` is all that can change and bears on the answer, or None if that is too much to say."""
    memory = _memory.get()
    if memory is None or situation is None:
        return work_out(*arguments)
    answer: T = memory.get(key := (work_out, situation), _UNKNOWN)
    if answer is _UNKNOWN:
        if len(memory) >= MAX_REMEMBERED:
            memory.clear()
        answer = memory[key] = work_out(*arguments)
    return answer
