"""A process that plays its share of a forecast: a trial comes in on stdin, and tallies go out on stdout.

It has no Django and no database, so it can change nothing.
"""

import gc
import os
import pickle
import signal
import sys
import threading
import time
from collections.abc import Iterator
from random import Random

from combat.rules.forecast import Tally, Trial, run_once
from combat.rules.tactics import remembering
from common.dice import Dice
from common.phrases import Text

SECONDS_BETWEEN_REPORTS = 0.05


class SeededDice(Dice):
    """Dice seeded for one run, so that it goes the same way whichever process plays it."""

    def __init__(self, seed: int, run: int) -> None:
        super().__init__()
        self._random = Random(f"{seed}/{run}")

    def _next_face(self, sides: int, purpose: Text) -> int:
        # Of the generator's methods, only this is promised to give the same numbers in every Python.
        return 1 + int(self._random.random() * sides)


def tallies(trial: Trial, seed: int, runs: range) -> Iterator[Tally]:
    tally, due = Tally(), 0.0
    for run in runs:
        tally += run_once(trial, SeededDice(seed, run))
        if time.monotonic() >= due or run == runs[-1]:
            yield tally
            tally, due = Tally(), time.monotonic() + SECONDS_BETWEEN_REPORTS


def _end_with_parent() -> None:
    """Exits as soon as the parent's end of the pipe closes, even in the middle of a long run."""
    os.read(sys.stdin.fileno(), 1)
    os._exit(0)


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        trial, seed, runs = pickle.load(sys.stdin.buffer)
    except (EOFError, pickle.UnpicklingError):
        return
    threading.Thread(target=_end_with_parent, daemon=True).start()
    # The catalogues and what the tactic remembers live to the end, and sweeping them again and again finds nothing.
    gc.freeze()
    gc.set_threshold(20_000, 20, 100)
    try:
        with remembering():
            for tally in tallies(trial, seed, runs):
                pickle.dump(tally, sys.stdout.buffer)
                sys.stdout.buffer.flush()
    except BrokenPipeError:
        os._exit(0)


if __name__ == "__main__":
    main()
