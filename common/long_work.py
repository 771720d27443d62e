"""Lets long work, such as an import, give way to other requests. Threads share Python's lock, and so one core."""

import time
from collections.abc import Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")

# In seconds.
PAUSE = 0.005
NOTICED = 0.0003
LONGEST_WAIT = 0.15
# However busy the server is, the work waits at most this many times as long as it runs.
PATIENCE = 3


def _spent_by_others() -> float:
    return time.process_time() - time.thread_time()


def giving_way(items: Iterable[T]) -> Iterator[T]:
    """Yields the items, and pauses between them while the process's other threads are at work."""
    may_wait = 0.0
    for item in items:
        others, own = _spent_by_others(), time.thread_time()
        yield item
        may_wait = min(LONGEST_WAIT, may_wait + PATIENCE * (time.thread_time() - own))
        while _spent_by_others() - others > NOTICED and may_wait > 0:
            others, may_wait = _spent_by_others(), may_wait - PAUSE
            time.sleep(PAUSE)
