"""Answers requests on a socket: in `muster serve` itself, or as one of its workers, `python -m … SOCKET PARENT`."""

import ctypes
import os
import signal
import socket
import sys
from contextlib import suppress

import django
import uvicorn

from campaigns.live.hub import hub
from campaigns.live.relay import AMONG_WORKERS, Listener

GRACE_SECONDS = 5
M_ARENA_MAX = -8


class Server(uvicorn.Server):
    parent: int | None = None

    async def on_tick(self, counter: int) -> bool:
        # A worker whose parent was killed would keep the port from the next start.
        return self.parent not in (None, os.getppid()) or await super().on_tick(counter)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        # uvicorn waits for every response to end, and a stream never would.
        hub.close()
        await super().shutdown(sockets)


def share_one_heap() -> None:
    """Stops glibc from giving each thread a heap of its own. Call it before any thread starts."""
    if sys.platform == "linux" and (mallopt := getattr(ctypes.CDLL(None), "mallopt", None)):
        mallopt(M_ARENA_MAX, 1)


def answer(listener: socket.socket, parent: int | None = None) -> None:
    """Serves requests until Ctrl-C or SIGTERM."""
    config = uvicorn.Config(
        "config.asgi:application",
        lifespan="off",
        ws="none",
        log_level="warning",
        server_header=False,
        proxy_headers=False,
        timeout_graceful_shutdown=GRACE_SECONDS,
    )
    server = Server(config)
    server.parent = parent
    # uvicorn raises the signal again when it is done, which would skip all that is left to tidy.
    signal.signal(signal.SIGTERM, server.handle_exit)
    with suppress(KeyboardInterrupt):
        server.run([listener])


if __name__ == "__main__":
    share_one_heap()
    django.setup()
    with Listener(AMONG_WORKERS):
        answer(socket.socket(fileno=int(sys.argv[1])), int(sys.argv[2]))
