"""Locks that keep a restore from replacing the data of a running server."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.db.backends.base.base import BaseDatabaseWrapper as Connection

from campaigns.services.locks import MIGRATING
from config.backups.files import BackupError, opened_folder

if sys.platform != "win32":
    import fcntl

# A server that has just stopped is still listed for a moment.
LOOKS, PAUSE_SECONDS = 10, 0.1
OTHERS = """
    SELECT count(*) FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()
    AND application_name = current_setting('application_name')
"""


def _in_use(what: object) -> BackupError:
    return BackupError(f"a server is using {what}, or another command is. Stop it first.")


@contextmanager
def holding(folder: Path, *, alone: bool = False) -> Iterator[None]:
    """Locks a data folder: shared for servers, `alone` for a restore. Windows itself protects open files."""
    if sys.platform == "win32":
        yield
        return
    with opened_folder(folder) as descriptor:
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB if alone else fcntl.LOCK_SH)
        except BlockingIOError:
            raise _in_use(folder) from None
        yield


def take_over(connection: Connection, described: str) -> None:
    """Locks a PostgreSQL database for a restore, and refuses if a server on any machine is using it."""
    with connection.cursor() as cursor:
        for _look in range(LOOKS):
            cursor.execute(OTHERS)
            if cursor.fetchone() == (0,):
                cursor.execute("SELECT pg_advisory_lock(%s)", [MIGRATING])
                return
            time.sleep(PAUSE_SECONDS)
    raise _in_use(described)
