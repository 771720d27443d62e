"""La Rochelle after the fight."""

from dataclasses import replace
from fractions import Fraction
from itertools import product
from random import Random

import pytest

from common.dice import ListedDice
from sheets.la_rochelle.rules.profile import Horse, Profile
from sheets.la_rochelle.rules.recovery import Convalescent, Recovery
from sheets.rules.clock import DAY, HOUR, Provisions, duration, moment, pass_time


def hurt(health, most=6, *, active=False, name="Gaston", **more):
    return Convalescent(name, name, Profile(health=health, max_health=most, **more), Recovery(), active)


def passing(patient, minutes, *faces, risked=()):
    dice = ListedDice(faces)
    passed = pass_time([patient], 0, minutes, dice, Provisions(), risked)
    assert dice.unused == []
    return passed


def after(patient, minutes, *faces):
    return passing(patient, minutes, *faces).patients[0]


def through_everything(patients, now, minutes, dice):
    """As a GM who always goes on."""
    end, news, risked = now + minutes, [], ()
    while True:
        passed = pass_time(patients, now, end - now, dice, Provisions(), risked)
        patients, now, news = passed.patients, passed.now, news + passed.news
        if passed.halt is None:
            return patients, news
        risked = passed.halt.dangers


def running(patient):
    return [str(text) for text, _urgent in patient.running(0)]


def test_the_unhurt_and_the_dead_roll_nothing():
    assert [after(each, 9 * DAY) for each in (hurt(6), hurt(-1))] == [hurt(6), hurt(-1)]


def test_a_wound_that_closes_gives_a_point_each_24_hours_from_its_closing():
    closed = after(hurt(4), DAY - 1, 4)
    assert (closed.profile.health, running(closed)) == (4, ["mending, next point in 1 min"])
    assert [after(closed, minutes).profile.health for minutes in (1, DAY + 1, 9 * DAY)] == [5, 6, 6]


def test_he_loses_a_point_each_hour_and_then_tests_on_the_new_value():
    bleeding = after(hurt(4), 35, 5)
    assert running(bleeding) == ["bleeding, next loss in 25 min"]
    assert running(after(bleeding, 25, 4)) == ["bleeding, next loss in 1 h"]
    assert running(after(bleeding, 25, 3)) == ["mending, next point in 1 d"]


def test_active_minutes_count_double_and_the_remainder_is_kept():
    rested = after(hurt(5), 59, 10)
    running_about = after(replace(rested, active=True), 1, 10)
    assert (running_about.profile.health, running_about.recovery.man.minutes) == (4, 1)
    assert running(running_about) == ["bleeding, next loss in 30 min"]


def test_the_senseless_are_not_active_and_die_in_an_hour():
    passed = passing(hurt(0, active=True), DAY, 1)
    assert (passed.now, [str(each) for each in passed.halt.dangers]) == (
        59,
        ["Gaston is bleeding, and dies in a minute."],
    )
    assert running(passed.patients[0]) == ["dying: dead in 1 min unless a doctor helps"]


def test_it_halts_before_he_falls_and_again_before_he_dies():
    first = passing(hurt(1), 8 * HOUR, 2)
    assert (first.now, first.halt.left, first.halt.dangers[0].peril, first.patients[0].profile.health) == (
        59,
        421,
        "falls",
        1,
    )
    second = passing(first.patients[0], first.halt.left, 1, risked=first.halt.dangers)
    assert (second.now, second.halt.dangers[0].peril, second.patients[0].profile.health) == (60, "dies", 0)


@pytest.mark.parametrize(("health", "chance"), [(0, "1"), (1, "0.9"), (2, "0.72"), (3, "0.504")])
def test_the_chance_of_bleeding_to_death_unaided(health, chance):
    throws = list(product(range(1, 11), repeat=health))
    fates = [through_everything([hurt(health)], 0, 5 * HOUR, ListedDice([*faces, 1]))[0][0] for faces in throws]
    assert Fraction(sum(each.profile.state == "dead" for each in fates), len(throws)) == Fraction(chance)


def test_a_doctor_stops_the_bleeding_and_restores_nothing():
    treated, _turn = after(hurt(0), 30, 1).treated("man")
    assert (treated.profile.health, after(treated, DAY).profile.health) == (0, 1)


def test_limb_penalties_end_only_at_full_health():
    closed = after(hurt(4, leg_wounds=2), DAY, 1)
    assert (closed.profile.leg_wounds, after(closed, DAY).profile.leg_wounds) == (2, 0)


def test_a_new_wound_is_tested_anew_but_a_raise_of_health_is_no_wound():
    closed = after(hurt(4), HOUR, 1)
    assert replace(closed, profile=Profile(health=3, max_health=6)).stage("man") == "untested"
    assert replace(closed, profile=Profile(health=5, max_health=7)).stage("man") == "mending"


def test_a_horse_fares_as_its_rider_does():
    passed = passing(hurt(6, horse=Horse(health=2)), DAY, 3, 2)
    assert (passed.patients[0].profile.horse.health, passed.halt.dangers[0].peril) == (1, "horse_falls")
    assert str(passed.news[1][1].lines[0]) == "Gaston (horse) loses blood. Health 1."


@pytest.mark.parametrize("seed", range(20))
def test_one_long_advance_equals_many_short_ones(seed):
    random = Random(seed)
    party = [
        hurt(random.randint(0, 6), active=random.random() < 0.5, name=str(at), horse=Horse(health=random.randint(0, 7)))
        for at in range(4)
    ]
    faces, steps = [random.randint(1, 10) for _ in range(200)], [random.choice([1, 7, 59, 60, 500]) for _ in range(40)]
    whole = through_everything(party, 0, sum(steps), ListedDice(faces))
    dice, now, news = ListedDice(faces), 0, []
    for step in steps:
        party, more = through_everything(party, now, step, dice)
        now, news = now + step, news + more
    assert (party, news) == whole
    assert news


def test_times_read_plainly():
    assert [str(duration(each)) for each in (0, 25, 2 * DAY + 3 * HOUR)] == ["0 min", "25 min", "2 d 3 h"]
    assert str(moment(5 * DAY + 65)) == "Day 6, 01:05"
