from collections import Counter
from math import sqrt
from random import Random

from common.dice import Dice


class SeededDice(Dice):
    def __init__(self, seed):
        super().__init__()
        self._random = Random(seed)

    def _next_face(self, sides, purpose):
        return self._random.randint(1, sides)


def assert_agree(exact, runs):
    """Each run is the list of what came of it. Every share is within four standard errors of its exact chance."""
    counts = Counter(each for run in runs for each in run)
    assert set(counts) <= set(exact)
    for outcome, chance in exact.items():
        margin = 4 * sqrt(max(0, chance * (1 - chance)) / len(runs)) + 2 / len(runs)
        assert abs(counts[outcome] / len(runs) - chance) <= margin, outcome
