"""The locks that order writes.

SQLite has one writer at a time. On PostgreSQL, writes to different campaigns run side by side, each holding its
campaign's row, and any other write waits until it is alone.
"""

import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from django.conf import settings
from django.db import connection, connections, transaction

if sys.platform != "win32":
    import fcntl

# The keys of PostgreSQL's advisory locks.
WRITING, MIGRATING = 0x6D75_7374_01, 0x6D75_7374_02

# SQLite's own wait is a sleep-and-retry that can starve a writer; a lock hands over at once.
_writers = threading.RLock()
# Whether the thread that has that lock has the file's too. Taking that twice would wait for ever.
_is_held = False


@contextmanager
def _holding(path: Path) -> Iterator[None]:
    """Locks a file among the processes of one machine. The system releases it if the process dies."""
    with path.open("a") as file:
        if sys.platform != "win32":
            fcntl.flock(file, fcntl.LOCK_EX)
        yield


@contextmanager
def _alone_in_sqlite() -> Iterator[None]:
    """Keeps out other writers. Before 3.51.3, SQLite can lose data if two connections write and checkpoint at once."""
    global _is_held
    with _writers, ExitStack() as held:
        was_held = _is_held
        if not was_held:
            held.enter_context(_holding(settings.DATA_FOLDER / "writing.lock"))
        _is_held = True
        try:
            yield
        finally:
            _is_held = was_held


@contextmanager
def write_lock() -> Iterator[None]:
    """Opens a transaction. On SQLite it keeps out other writers; on PostgreSQL it locks nothing yet."""
    with ExitStack() as held:
        if connection.vendor == "sqlite":
            held.enter_context(_alone_in_sqlite())
        held.enter_context(transaction.atomic())
        yield


def wait_for_writers(*, alone: bool) -> None:
    """Takes PostgreSQL's writers' lock, shared or exclusive, until the transaction ends."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute(f"SELECT pg_advisory_xact_lock{'' if alone else '_shared'}(%s)", [WRITING])


@contextmanager
def migrating() -> Iterator[None]:
    """Lets one of several starting servers prepare the database while the others wait."""
    if connection.vendor == "sqlite":
        with _holding(settings.DATA_FOLDER / "migrating.lock"):
            yield
        return
    # The lock lasts as long as its connection, which nothing else may close.
    holder = connections.create_connection("default")
    try:
        with holder.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_lock(%s)", [MIGRATING])
        yield
    finally:
        holder.close()
