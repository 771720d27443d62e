"""The one thread that sends notices, so that no request waits for another server."""

import logging
import threading
import traceback
from collections.abc import Callable

from django.db import OperationalError, connection

# Notices that did not wake the thread are found no later than this.
LONGEST_REST = 60.0
PATIENCE_AT_EXIT = 2.0

logger = logging.getLogger(__name__)


def report(error: Exception) -> None:
    """Logs an error without its message, which may quote an address with its token."""
    if isinstance(error, OperationalError):
        logger.error("Could not send notices", exc_info=error)
        return
    logger.error(
        "Could not send notices: %s\n%s", type(error).__name__, "".join(traceback.format_tb(error.__traceback__))
    )


class Sender:
    def __init__(self) -> None:
        # Sends one message if any is due, and says in how many seconds to come back.
        self.send_next: Callable[[], float] = lambda: LONGEST_REST
        self._woken = threading.Event()
        self._stopping = False
        self._thread: threading.Thread | None = None

    def __enter__(self) -> None:
        self._stopping = False
        # A daemon, so that a silent service cannot hold up Ctrl-C. What it was sending stays in the outbox.
        self._thread = threading.Thread(target=self._work, name="sender", daemon=True)
        self._thread.start()

    def wake(self) -> None:
        self._woken.set()

    def __exit__(self, *problem: object) -> None:
        self._stopping = True
        self.wake()
        if self._thread:
            self._thread.join(PATIENCE_AT_EXIT)

    def _work(self) -> None:
        while True:
            self._woken.clear()
            if self._stopping:
                break
            try:
                rest = self.send_next()
            except Exception as error:
                report(error)
                connection.close()
                rest = LONGEST_REST
            self._woken.wait(min(rest, LONGEST_REST))
        connection.close()


sender = Sender()
