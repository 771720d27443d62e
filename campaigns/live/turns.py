"""Threads that are busy at once hand Python's lock to and fro at every query, which can double their work."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

# In seconds: the longest that a thread waits, and that one is waited for. An import or an export takes far longer.
PATIENCE = 0.1


class Turns:
    """For speed alone: it keeps nobody out for long, so nothing may rely on it."""

    def __init__(self, patience: float = PATIENCE) -> None:
        self._patience = patience
        self._ended = threading.Condition()
        self._holder: object = None
        self._until = 0.0

    @contextmanager
    def take(self) -> Iterator[None]:
        mine, latest = object(), time.monotonic() + self._patience
        with self._ended:
            while self._holder and (left := min(latest, self._until) - time.monotonic()) > 0:
                self._ended.wait(left)
            self._holder, self._until = mine, time.monotonic() + self._patience
        try:
            yield
        finally:
            with self._ended:
                if self._holder is mine:
                    self._holder = None
                    self._ended.notify()


in_turn = Turns().take
