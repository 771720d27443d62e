import pytest
from icepool import d

from common.exact_odds import Forks, as_percent, branches, merged


def test_a_rule_whose_dice_depend_on_each_other_gives_what_icepool_gives():
    def rule(dice):
        first = dice.roll(6, "")
        return first + dice.roll(first, "") if dice.test(3, 10, "") <= 3 else 0

    expected = (d(10) <= 3).if_else(d(6).map(lambda first: first + d(first)), 0)
    assert merged(branches(rule, Forks())) == pytest.approx({each: expected.probability(each) for each in expected})


@pytest.mark.parametrize(("target", "paths"), [(-5, 1), (0, 1), (40, 2), (100, 1), (130, 1)])
def test_a_test_forks_only_into_passing_and_failing(target, paths):
    assert len(list(branches(lambda dice: dice.test(target, 100, ""), Forks()))) == paths


def test_only_the_impossible_reads_nought_and_only_the_certain_a_hundred():
    chances = (0, 1e-9, 0.504, 0.9, 0.99999, 1 - 1e-12)
    assert [str(as_percent(each)) for each in chances] == ["0%", "<0.1%", "50.4%", "90%", ">99.9%", "100%"]
