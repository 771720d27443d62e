"""The worker processes of one forecast, and what they have reported so far."""

import os
import pickle
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path
from typing import Literal

from combat.rules.forecast import Tally, Trial

WORKER = (sys.executable, "-m", "combat.forecast.worker")
# Workers start here, so that they import this very code and nothing from the folder that the user is in.
ROOT = Path(__file__).resolve().parents[2]
MAX_WORKERS = 8
# A worker takes as long to start as this many runs do.
RUNS_WORTH_A_WORKER = 50
LOWEST_PRIORITY = 19

State = Literal["running", "done", "cancelled", "overdue", "failed"]


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def workers_for(runs: int) -> int:
    return max(1, min(cores(), MAX_WORKERS, runs // RUNS_WORTH_A_WORKER))


class WorkerPool:
    """Starts the workers at once. `modest` workers run at the lowest priority."""

    def __init__(self, trial: Trial, runs: int, seed: int, *, workers: int = 0, modest: bool = False) -> None:
        self.runs, self.seed = runs, seed
        self.tally = Tally()
        self.state: State = "running"
        self.processes: list[subprocess.Popen[bytes]] = []
        self._lock, self._ended = threading.Lock(), threading.Event()
        self._running = count = min(runs, workers or workers_for(runs))
        try:
            for _ in range(count):
                self.processes.append(_start(modest=modest))
        except OSError:
            for process in self.processes:
                with process:
                    process.kill()
            raise
        for first, process in enumerate(self.processes):
            task = pickle.dumps((trial, seed, range(first, runs, count)))
            threading.Thread(target=self._read_reports, args=(process, task), name="forecast", daemon=True).start()

    def stop(self, why: State = "cancelled") -> None:
        """Kills the workers, and keeps the results so far."""
        with self._lock:
            if self.state == "running":
                self.state = why
        for process in self.processes:
            process.kill()

    def wait(self, seconds: float | None = None) -> bool:
        """Waits for the workers to exit, and says whether they all have."""
        return self._ended.wait(seconds)

    def _read_reports(self, process: subprocess.Popen[bytes], task: bytes) -> None:
        assert process.stdin
        assert process.stdout
        with suppress(OSError, EOFError, pickle.UnpicklingError):
            process.stdin.write(task)
            process.stdin.flush()
            while True:
                self._add(pickle.load(process.stdout))
        if process.wait():
            self.stop("failed")
        with suppress(OSError), process.stdout, process.stdin:
            pass
        with self._lock:
            self._running -= 1
            if not self._running:
                self.state = "failed" if self.state == "running" else self.state
                self._ended.set()

    def _add(self, tally: Tally) -> None:
        with self._lock:
            if self.state == "running":
                self.tally += tally
                self.state = "done" if self.tally.runs == self.runs else "running"


def _start(*, modest: bool) -> subprocess.Popen[bytes]:
    pipe, flags = subprocess.PIPE, getattr(subprocess, "IDLE_PRIORITY_CLASS", 0) if modest else 0
    # In a group of its own it does not hear the terminal's Ctrl-C, which it would answer with a traceback.
    process = subprocess.Popen(WORKER, stdin=pipe, stdout=pipe, cwd=ROOT, process_group=0, creationflags=flags)
    if modest and hasattr(os, "setpriority"):
        with suppress(OSError):
            os.setpriority(os.PRIO_PROCESS, process.pid, LOWEST_PRIORITY)
    return process
