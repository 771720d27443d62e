"""Building a character with points."""

import pytest

from common.errors import Refusal
from sheets.la_rochelle.rules.profile import Profile
from sheets.la_rochelle.rules.stats import RANKS, STATS, lowered, raised

HEALTH, MELEE = STATS["health"], STATS["melee"]


@pytest.mark.parametrize(
    ("key", "start", "cap"),
    [("health", 3, 10), ("melee", 3, 10), ("shooting", 3, 10), ("riding", 0, 3), ("literacy", 0, 3), ("piety", 0, 3)],
)
def test_each_stat_has_its_start_and_its_cap(key, start, cap):
    at_cap = Profile(**{key: cap})
    assert (STATS[key].bought(Profile()), STATS[key].next_cost(at_cap)) == (start, None)
    with pytest.raises(Refusal, match=f"at its cap of {cap}"):
        raised(at_cap, STATS[key], 100)


@pytest.mark.parametrize(
    ("key", "goal", "price"), [("melee", 4, 1), ("melee", 7, 10), ("health", 10, 28), ("riding", 3, 6)]
)
def test_the_nth_raise_costs_n(key, goal, price):
    profile, points = Profile(), price
    while getattr(profile, key) < goal:
        profile, cost = raised(profile, STATS[key], points)
        points -= cost
    assert points == 0


def test_each_stat_has_a_ladder_of_its_own():
    assert STATS["shooting"].next_cost(Profile(melee=9)) == 1


def test_he_cannot_spend_points_that_he_lacks():
    with pytest.raises(Refusal, match="this raise costs 3, and 2 left"):
        raised(Profile(melee=5), MELEE, 2)


@pytest.mark.parametrize("melee", [0, 1, 2])
def test_a_stat_that_the_gm_has_set_below_its_start_is_not_raised_for_nothing(melee):
    assert MELEE.next_cost(Profile(melee=melee)) == 1


def test_health_is_priced_from_its_maximum_and_a_raise_adds_one_to_both():
    profile, cost = raised(Profile(health=2, max_health=6), HEALTH, 10)
    assert (cost, profile.health, profile.max_health) == (4, 3, 7)


def test_the_dead_are_not_raised():
    with pytest.raises(Refusal, match="The dead learn nothing"):
        raised(Profile(health=-1, max_health=3), HEALTH, 10)


@pytest.mark.parametrize("stat", STATS.values(), ids=list(STATS))
def test_taking_back_a_raise_restores_the_character_and_goes_no_further(stat):
    assert lowered(raised(Profile(), stat, 1)[0], stat) == Profile()
    with pytest.raises(Refusal, match="no raise to take back"):
        lowered(Profile(), stat)


@pytest.mark.parametrize("health", [0, 1])
def test_taking_back_health_neither_fells_nor_kills(health):
    profile = lowered(Profile(health=health, max_health=5), HEALTH)
    assert (profile.health, profile.max_health) == (health, 4)


def test_every_rank_of_every_skill_has_its_meaning():
    assert {key: len(ranks) for key, ranks in RANKS.items()} == {"riding": 4, "literacy": 4, "piety": 4}
