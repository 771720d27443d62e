"""Telling a full disk from other failures."""

import errno
import sqlite3

NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
# SQLite calls a quota, or a limit on a file's size, a failure to write.
SQLITE_NO_ROOM = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_WRITE, sqlite3.SQLITE_IOERR_SHMSIZE)
POSTGRES_NO_ROOM = "53100"


def is_disk_full(error: BaseException | None) -> bool:
    """Checks the error and those that led to it, since a rollback or a session save then fails with another."""
    return error is not None and (
        getattr(error, "errno", None) in NO_ROOM
        or getattr(error, "sqlite_errorcode", None) in SQLITE_NO_ROOM
        or getattr(error, "sqlstate", None) == POSTGRES_NO_ROOM
        or is_disk_full(error.__context__)
    )
