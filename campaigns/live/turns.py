"""Threads that are busy at once hand Python's lock to and fro at every query, which can double their work."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

# In seconds. Whatever takes longer, such as a password's hash or an export, holds nobody up for more.
PATIENCE = 0.1

_turn = threading.Lock()


@contextmanager
def in_turn() -> Iterator[None]:
    """For speed alone: it keeps nobody out for long, so nothing may rely on it."""
    got = _turn.acquire(timeout=PATIENCE)
    try:
        yield
    finally:
        if got:
            _turn.release()
