"""Keeps a number of workers on one socket.

uvicorn's own supervisor leaves them running when it is killed, and kills one that is busy for five seconds.
"""

import os
import signal
import socket
import subprocess
import sys
import time
from contextlib import suppress

from config.commands.worker import GRACE_SECONDS

# Also the most often that a worker which cannot start is tried again.
LOOK_SECONDS = 0.5


def supervise(listener: socket.socket, count: int) -> None:
    """Keeps `count` workers running until KeyboardInterrupt."""
    workers: list[subprocess.Popen[bytes]] = []
    try:
        while True:
            while len(workers) < count:
                workers.append(_start(listener))
            dead = [each for each in workers if each.poll() is not None]
            # Before a word is said, since the signal that stopped them may be on its way here.
            time.sleep(LOOK_SECONDS)
            for worker in dead:
                workers.remove(worker)
                print(f"muster: worker {worker.pid} {_fate(worker.returncode)}; starting another.", file=sys.stderr)
    finally:
        _stop(workers)


def _start(listener: socket.socket) -> subprocess.Popen[bytes]:
    # -P keeps the current folder off the import path. In a group of its own it does not hear the terminal's Ctrl-C.
    command = [sys.executable, "-P", "-m", "config.commands.worker", str(listener.fileno()), str(os.getpid())]
    return subprocess.Popen(command, stdin=subprocess.DEVNULL, pass_fds=[listener.fileno()], process_group=0)


def _fate(status: int) -> str:
    return f"was ended by signal {-status}" if status < 0 else f"exited with status {status}"


def _stop(workers: list[subprocess.Popen[bytes]]) -> None:
    """Stops the workers, and kills those that take too long. A second Ctrl-C cuts the wait short."""
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    deadline = time.monotonic() + 2 * GRACE_SECONDS
    with suppress(KeyboardInterrupt, subprocess.TimeoutExpired):
        for worker in workers:
            worker.terminate()
        for worker in workers:
            worker.wait(deadline - time.monotonic())
    for worker in workers:
        worker.kill()
        worker.wait()
