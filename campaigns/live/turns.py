"""Threads that are busy at once hand Python's lock to and fro at every query, which can double their work."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

# In seconds: the longest that a thread waits, and that one is waited for. An import or an export takes far longer.
PATIENCE = 0.1


class Turns:
    """For speed alone: it keeps nobody out for long, so nothing may rely on it."""

    def __init__(self, patience: float = PATIENCE) -> None:
        self._patience = patience
        self._ended = threading.Condition()
        # A thread's id.
        self._holder = 0
        self._until = 0.0

    @contextmanager
    def take(self) -> Iterator[None]:
        self._begin(lambda: False)
        try:
            yield
        finally:
            self._end()

    def give_way(self, wanted: Callable[[], bool]) -> None:
        """In the middle of one's turn, for as long as somebody is `wanted` first."""
        if wanted() and self._end():
            self._begin(wanted)

    def _begin(self, wanted: Callable[[], bool]) -> None:
        latest = time.monotonic() + self._patience
        with self._ended:
            while (now := time.monotonic()) < latest:
                if self._holder and now < self._until:
                    self._ended.wait(min(latest, self._until) - now)
                elif wanted():
                    self._ended.wait(0.002)
                else:
                    break
            self._holder, self._until = threading.get_ident(), time.monotonic() + self._patience

    def _end(self) -> bool:
        with self._ended:
            if mine := self._holder == threading.get_ident():
                self._holder = 0
                self._ended.notify_all()
        return mine


turns = Turns()
