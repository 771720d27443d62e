import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import Error

from campaigns.disk import is_disk_full
from config.outages import first_line


class BackupError(Exception):
    """Says to the host, in one line, why a backup was not made or not restored."""


@contextmanager
def explained(doing: str) -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.Error, Error) as error:
        if is_disk_full(error):
            raise BackupError(f"cannot {doing}: the disk is full, or cannot be written to.") from error
        raise BackupError(f"cannot {doing}: {getattr(error, 'strerror', '') or first_line(error)}.") from error
