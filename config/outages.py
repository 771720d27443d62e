"""While PostgreSQL is away or the disk is full, requests fail alike. The log needs one line, not a traceback each."""

import logging
import time

from django.db import InterfaceError, OperationalError

from common.web.disk import is_disk_full

QUIET_SECONDS = 30
# A broken connection, a server that is stopping or starting, and too many connections.
STATES = ("08", "57P", "53300")


def is_outage(error: BaseException | None) -> bool:
    if not (isinstance(error, OperationalError | InterfaceError) and hasattr(error.__cause__, "sqlstate")):
        return False
    # Where the server never answered, there is no state.
    return (getattr(error.__cause__, "sqlstate", None) or STATES[0]).startswith(STATES)


def first_line(error: BaseException) -> str:
    return " ".join(str(error).partition("\n")[0].split())


class InOneLine(logging.Filter):
    _quiet_until = 0.0

    def filter(self, record: logging.LogRecord) -> bool:
        error = record.exc_info[1] if record.exc_info else None
        if error is None or not (is_outage(error) or is_disk_full(error)):
            return True
        if time.monotonic() < self._quiet_until:
            return False
        self._quiet_until = time.monotonic() + QUIET_SECONDS
        trouble = "the disk is full, so nothing can be saved" if is_disk_full(error) else "waiting for the database"
        record.msg, record.args = "muster: %s: %s", (trouble, first_line(error))
        record.exc_info = record.exc_text = None
        return True
