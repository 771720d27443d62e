"""Exact chances of dying and of infection, in both games."""

from dataclasses import replace

import pytest
from icepool import d
from icepool import map as mapped

from sheets.la_rochelle.rules.profile import Horse, Profile
from sheets.la_rochelle.rules.recovery import Convalescent, Recovery, Wound, chance_of_dying
from sheets.old_world.rules.effects import TABLE, Effect
from sheets.old_world.rules.rolls import Sum
from sheets.old_world.rules.survival import if_left, if_remedied, outlook
from sheets.old_world.rules.wounds import Body
from sheets.rules.clock import DAY, HOUR, Provisions, pass_time
from tests.combat.odds.sampling import SeededDice, assert_agree
from tests.support.old_world.adventurers import NOON, patient

BLEEDING = Body(effects=(Effect("bleeding", "treated"),))
INFECTED = Body(effects=(Effect("infected", "treated", amount=-10),))


def soldier(health, wound=None, *, active=False, **more):
    profile = Profile(health=health, max_health=12, **more)
    return Convalescent("a", "Anne", profile, Recovery(man=wound or Wound()), active)


@pytest.mark.parametrize(("health", "chance"), [(0, 1), (1, 0.9), (2, 0.72), (3, 0.504), (10, 0), (12, 0), (-1, 0)])
def test_the_chance_of_bleeding_to_death_from_a_fresh_wound(health, chance):
    assert chance_of_dying(soldier(health)) == pytest.approx(chance)


def test_a_wound_that_has_failed_to_close_is_worse_and_one_that_has_closed_is_safe():
    assert chance_of_dying(soldier(3, Wound(missing=9, bleeding=True))) == pytest.approx(0.72)
    assert chance_of_dying(soldier(3, Wound(missing=9))) == 0


def test_the_active_bleed_to_death_sooner():
    chances = [chance_of_dying(soldier(2, active=active), "man", 2 * HOUR) for active in (False, True)]
    assert chances == pytest.approx([0, 0.72])


def test_a_horse_bleeds_apart_from_its_rider():
    rider = soldier(1, horse=Horse(health=3))
    assert [chance_of_dying(rider, part) for part in ("man", "horse")] == pytest.approx([0.9, 0.504])


def test_bleeding_in_old_world_kills_one_in_five_each_round():
    ahead = outlook(patient(11, body=BLEEDING), NOON, 1)
    assert [ahead.within(each) for each in (0, 1, 2, DAY)] == pytest.approx([0, 1 - 0.8**6, 1 - 0.8**12, 1])


def test_thirst_kills_as_icepool_says():
    """With one Wound left, the second failure of Toughness 30 is death."""
    ahead, failures = outlook(patient(10, tended=True, water="none"), NOON, 10), d(1) - 1
    for day, target in enumerate((40, 30, 20, 10, 0, 0), start=2):
        failures += d(100) > target
        assert ahead.within(day * DAY) == pytest.approx((failures >= 2).probability(True))


def test_the_fed_and_the_dead_have_nothing_to_fear():
    for who in (patient(11), patient(11, body=Body(dead=True), water="none")):
        assert outlook(who, NOON, 30).deaths == ()


def test_simulated_starving_agrees_with_the_exact_chance():
    who, dice, runs = patient(6, body=Body(), food="none", water="none", lucky=True), SeededDice(3), []
    for _ in range(500):
        now, after = NOON, who
        while now < NOON + 6 * DAY and not after.body.dead:
            (after,), now = (passed := pass_time([after], now, DAY, dice, Provisions())).patients, now + DAY
            if passed.halt:
                (after,) = pass_time(
                    [after], passed.now, passed.halt.left, dice, Provisions(), passed.halt.dangers
                ).patients
        runs.append(["dies"] * after.body.dead)
    chance = outlook(who, NOON, 6).within(6 * DAY)
    assert 0.2 < chance < 0.8
    assert_agree({"dies": chance}, runs)


def test_an_untreated_wound_is_tested_until_it_has_healed():
    """Five Wounds take five days, with tests at the end of the second and the fifth."""
    assert vars(if_left(patient(5), NOON)) == pytest.approx({"dies_at_once": 0, "dies": 0, "infected": 1 - 0.3**2})


def test_washing_kills_nobody_and_keeps_off_only_the_first_test():
    washed = if_remedied(patient(5), "spirits", Sum(60), NOON)
    assert (washed.dies, washed.infected) == pytest.approx((0, 0.6 * 0.7 + 0.4 * (1 - 0.3**2)))


@pytest.mark.parametrize("left", [0, 4, 10])
def test_a_burn_may_kill_whether_it_cures_or_not(left):
    def number(burn, row):
        return TABLE.lookup[row - 1][burn - left - 1] if burn > left else 0

    numbers = mapped(number, d(10), d(10))
    rows = enumerate(TABLE.results["body"], start=1)
    bleeding = [number for number, row in rows if any(each.kind == "bleeding" for each in row.effects)]
    at_once = float((numbers >= 9).probability(True))
    dies = at_once + float(sum(map(numbers.probability, bleeding)))
    burnt = if_remedied(patient(11 - left, body=INFECTED), "iron", Sum(20), NOON)
    assert vars(burnt) == pytest.approx({"dies_at_once": at_once, "dies": dies, "infected": 0.8 * (1 - dies)})


def test_a_remedy_is_weighed_as_if_he_were_fed():
    starving = patient(5, food="none", water="none")
    assert if_left(starving, NOON) == if_left(replace(starving, regimen=patient().regimen), NOON)
