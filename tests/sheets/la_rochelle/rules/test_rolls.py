"""The d10 test."""

import pytest
from icepool import d10

from common.dice import ListedDice, Modifier
from sheets.la_rochelle.rules.profile import Profile
from sheets.la_rochelle.rules.rolls import Odds
from sheets.la_rochelle.rules.stats import STATS


@pytest.mark.parametrize("value", range(-1, 13))
def test_the_chance_shown_agrees_with_icepool_and_with_the_faces_that_pass(value):
    for amount in range(-12, 13):
        odds = Odds(value).plus(Modifier("modifier", amount))
        passing = sum(odds.roll(ListedDice([face]), "Test").passed for face in range(1, 11))
        assert odds.chance == 10 * passing == 100 * (d10 + amount).probability("<=", value)


@pytest.mark.parametrize(
    ("key", "profile", "chance"),
    [
        ("melee", Profile(melee=7), 70),
        ("shooting", Profile(), 30),
        ("health", Profile(health=2, max_health=8), 20),
        ("riding", Profile(), 0),
        ("literacy", Profile(literacy=2), 60),
        ("piety", Profile(piety=3), 90),
    ],
)
def test_a_stat_is_tested_on_its_current_value_and_a_skill_on_three_times_its_rank(key, profile, chance):
    assert STATS[key].odds(profile).chance == chance


def test_a_roll_shows_its_sum_and_leaves_out_modifiers_of_nought():
    odds = Odds(6).plus(Modifier("weapon_arm", -3), Modifier("body", 0), Modifier("condition", 1, "Drunk"))
    assert str(odds.working) == "d10 −3 weapon arm +1 Drunk ≤ 6"
    assert str(odds.roll(ListedDice([1]), "Test").working) == "d10 1 −3 weapon arm +1 Drunk = −1 ≤ 6 (80%)"
    assert str(odds.roll(ListedDice([9]), "Test").working) == "d10 9 −3 weapon arm +1 Drunk = 7 > 6 (80%)"
