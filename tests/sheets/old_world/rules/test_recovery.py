"""A day's end, and treatment."""

from dataclasses import replace
from random import Random

import pytest

from common.dice import ListedDice
from sheets.old_world.rules import treatment, wounds
from sheets.old_world.rules.compendium import CORE
from sheets.old_world.rules.effects import Effect, for_rounds
from sheets.old_world.rules.profile import Profile, target_of
from sheets.old_world.rules.recovery import Care, Want
from sheets.old_world.rules.rolls import Roll, Sum
from sheets.old_world.rules.treatment import Healer
from sheets.old_world.rules.wounds import Body
from sheets.rules.clock import DAY, Provisions, Regimen, pass_time
from tests.support.old_world.adventurers import NOON, new, patient, why

HEALER = Healer("Anna", Sum(40), Sum(30))
PASS, FAIL = (Roll(Sum(50), 1),), (Roll(Sum(50), 100),)


def passing(who, days, *faces, now=NOON, risked=()):
    dice = ListedDice(faces)
    passed = pass_time([who], now, days * DAY, dice, Provisions(), risked)
    assert dice.unused == []
    return passed


def after(who, days, *faces):
    return passing(who, days, *faces).patients[0]


def targets(passed):
    return [(minute // DAY, turn.rolls[0].target.total) for minute, turn in passed.news if turn.rolls]


def running(who, now=NOON):
    return [str(text) for text, _urgent in who.running(now)]


def treated(who, way, rolls, *faces, healer=HEALER):
    treatment.check(who, healer, way)
    return treatment.treat(who, healer, way, rolls, ListedDice(faces))[0]


def test_fortune_refills_at_midnight_to_his_fate_and_luck():
    assert [after(patient(talents=talents), 1).body.fortune for talents in ([], ["luck"])] == [2, 3]
    assert pass_time([patient()], NOON, NOON - 1, ListedDice(), Provisions()).patients[0].body.fortune == 0


def test_the_lightly_wounded_regain_one_a_day_and_the_heavily_one_a_week():
    assert [after(patient(7, tended=True), days).left for days in (1, 7, 30)] == [5, 11, 11]
    assert [after(patient(9, tended=True), days).left for days in (6, 7, 13, 14, 15)] == [2, 3, 3, 4, 5]


def test_hunger_tests_from_the_third_day_and_takes_a_wound_a_day_from_the_eighth():
    passed = passing(patient(food="none"), 10, 1, 1, 1, 1, 1)
    assert targets(passed) == [(3, 40), (4, 30), (5, 20), (6, 10), (7, 0)]
    assert passed.patients[0].left == 11 - 1 - 3


def test_thirst_tests_from_the_second_day_and_the_two_losses_add():
    assert targets(passing(patient(water="none"), 6, 1, 1, 1, 1)) == [(2, 40), (3, 30), (4, 20), (5, 10)]
    assert after(patient(food="none", water="none"), 3, 99, 99, 99).left == 8


def test_nothing_heals_what_hunger_took_until_he_eats_and_then_it_heals_as_any_wound():
    starved = after(patient(food="none"), 4, 99, 99)
    assert wounds.healed(starved.body, 11, 10).lost == 2
    assert why(treated, starved, "draught", ()) == "Only food and water will bring those Wounds back."
    fed = after(replace(starved, regimen=Regimen()), 1)
    assert (fed.left, fed.body.effects, fed.care.food, fed.can_fester) == (10, (), Want(), False)


def test_his_other_wounds_still_heal_while_he_starves():
    assert after(patient(2, tended=True, food="none"), 4, 99, 99).left == 9


def test_it_halts_before_a_day_that_may_kill_and_again_for_fate():
    weak = replace(patient(11, tended=True, food="none"), care=Care(seen=11, food=Want(without=9)))
    first = passing(weak, 3)
    assert (first.now, first.halt.dangers[0].peril) == (DAY - 1, "starves")
    second = passing(weak, 3, now=first.now, risked=first.halt.dangers)
    assert (second.now, second.halt.dangers[0].peril, second.patients[0].body.doomed) == (DAY, "doomed", True)
    assert passing(replace(weak, body=Body(lost=11)), 3, risked=first.halt.dangers).patients[0].body.dead


def test_one_wound_is_none_to_spare_against_both_wants():
    care = Care(seen=10, food=Want(without=9), water=Want(without=9))
    assert passing(replace(patient(10, food="none", water="none"), care=care), 1).halt
    assert not passing(replace(patient(10, food="none"), care=care), 1).halt


def test_an_untreated_wound_is_tested_the_day_after_and_every_third_day_on():
    assert targets(passing(patient(9), 9, 1, 1, 1)) == [(2, 30), (5, 30), (8, 30)]
    assert targets(passing(patient(9, talents=["resistance-to-disease"]), 2, 1)) == [(2, 40)]
    assert running(patient(9)) == ["mending, next point in 6 d 12 h", "untreated: may fester at the end of day 2"]


def test_a_wound_that_has_closed_is_not_tested():
    assert after(patient(1), 9).left == 11


def test_infection_stops_healing_and_takes_its_penalty_off_every_test():
    sick = after(replace(patient(5), infection_penalty=20), 30, 31)
    assert (sick.left, running(sick)) == (7, ["infected: no healing until it is treated"])
    assert target_of(Profile(replace(new(), body=sick.body), CORE), "gossip").total == 10


def test_the_lucky_spend_spare_fortune_on_a_failed_test():
    lucky = patient(5, body=Body(fate=2, fortune=1), lucky=True)
    assert not after(lucky, 2, 99, 1).body.has("infected")


def test_washing_lifts_infection_and_covers_three_days_ends():
    washed = treated(after(patient(9), 2, 99), "spirits", PASS)
    assert (washed.left, running(washed, 2 * DAY + NOON)[-1]) == (2, "wash again by day 6")
    assert targets(passing(washed, 6, 1, now=2 * DAY + NOON)) == [(8, 30)]
    assert treated(patient(9), "spirits", FAIL) == patient(9)


@pytest.mark.parametrize("way", ["powder", "iron"])
def test_burning_protects_for_good_and_hurts_pass_or_fail_with_no_armour(way):
    passed, failed = (treated(patient(2), way, rolls, 4) for rolls in (PASS, FAIL))
    assert [(each.left, each.can_fester) for each in (passed, failed)] == [(5, False), (5, True)]
    assert passed.care.noticed(passed.body).age is None


def test_burning_can_kill_and_says_its_risk():
    assert "burns for 1–10 Wounds. A critical hit: 80%" in str(treatment.promise(patient(9), "iron"))
    assert treated(patient(11), "iron", PASS, 10, 1).body.doomed


def test_each_remedy_tests_agility_at_its_own_difficulty():
    assert [HEALER.target(way).total for way in ("spirits", "powder", "iron", "heal")] == [60, 40, 20, 40]


def test_heal_gives_a_die_to_the_lightly_wounded_and_one_or_a_surgeons_two_to_the_heavily():
    assert treated(patient(7), "heal", PASS, 6).left == 10
    assert [treated(patient(8), "heal", PASS, healer=replace(HEALER, surgeon=each)).left for each in (False, True)] == [
        4,
        5,
    ]
    assert treated(patient(8), "poultice", PASS, 6).left == 9


def test_heal_is_tried_once_a_day_and_once_more_for_a_new_wound_and_only_its_success_protects():
    failed = treated(patient(7), "heal", FAIL)
    assert (failed.can_fester, "again tomorrow" in why(treated, failed, "heal", PASS)) == (True, True)
    assert not treated(after(failed, 1), "heal", PASS, 1).can_fester
    assert not failed.care.noticed(Body(lost=8)).tended


def test_a_draught_gives_four_to_the_lightly_wounded_alone_and_ends_bleeding():
    drunk = treated(patient(7, body=Body(effects=(Effect("bleeding", "treated"),))), "draught", ())
    assert (drunk.left, drunk.body.effects) == (8, ())
    assert why(treated, patient(8), "draught", ()) == "A draught restores no Wounds to the heavily wounded."
    assert treated(patient(8, body=Body(effects=(Effect("bleeding", "treated"),))), "draught", ()).body == Body(lost=8)


def test_no_time_passes_for_the_bleeding_until_the_gm_lets_it_and_then_each_round_is_rolled():
    bleeding = patient(11, body=Body(effects=(Effect("bleeding", "treated"),)))
    halted = passing(bleeding, 1)
    assert halted.now == NOON
    assert passing(bleeding, 1, *[21] * 7, 20, risked=halted.halt.dangers).patients[0].body.dead


def test_the_knocked_out_wake_in_their_minutes_and_the_spared_at_the_days_end():
    out = patient(body=Body(effects=(for_rounds("knocked_out", 30),)))
    assert [out.after(minutes).body.state for minutes in (4, 5)] == ["unconscious", "up"]
    assert after(patient(body=Body(effects=(Effect("spared"),))), 1).body.state == "up"


def through_everything(party, now, minutes, dice):
    """As a GM who always goes on. Nobody here has Fate."""
    end, news, risked = now + minutes, [], ()
    while True:
        passed = pass_time(party, now, end - now, dice, Provisions(), risked)
        party, now, news = passed.patients, passed.now, news + passed.news
        if passed.halt is None:
            return party, news
        risked = passed.halt.dangers


@pytest.mark.parametrize("seed", range(20))
def test_one_long_advance_equals_many_short_ones(seed):
    random = Random(seed)

    def source():
        return random.choice(["given", "given", "none"])

    body = Body(effects=(for_rounds("knocked_out", 40),))
    party = [patient(random.randint(0, 11), body=body, name=str(at), food=source(), water=source()) for at in range(4)]
    faces, steps = [random.randint(1, 100) for _ in range(200)], [random.choice([1, 719, 720, 3000]) for _ in range(30)]
    whole = through_everything(party, NOON, sum(steps), ListedDice(faces))
    dice, now, news = ListedDice(faces), NOON, []
    for step in steps:
        party, more = through_everything(party, now, step, dice)
        now, news = now + step, news + more
    assert (party, news) == whole
    assert all(0 <= each.body.locked <= each.body.lost <= 11 for each in party)
