"""The d100 test, the profile that it is made on, and what talents add."""

from dataclasses import replace

import pytest

from common.phrases import Name
from sheets.old_world.rules.compendium import CORE
from sheets.old_world.rules.effects import Effect
from sheets.old_world.rules.profile import Profile, check_is_test, target_of, ticks_of
from sheets.old_world.rules.rolls import Roll, Sum, Term, beats, difficulty
from sheets.old_world.rules.wounds import Body
from tests.support.old_world.adventurers import bought, knowing, new, why


def profile(hero=None, **known):
    return Profile(knowing(hero or new(), **known), CORE)


def starting(**figures):
    hero = new()
    return replace(hero, starting=hero.starting | figures)


@pytest.mark.parametrize(
    ("target", "face", "passed", "degrees"),
    [
        (45, 45, True, 0),
        (45, 46, False, 0),
        (45, 36, True, 0),
        (45, 35, True, 1),
        (45, 100, False, 5),
        (110, 100, True, 1),
        (0, 1, False, 0),
    ],
)
def test_a_test_passes_on_its_target_or_less_with_a_degree_for_each_ten(target, face, passed, degrees):
    roll = Roll(Sum(target), face)
    assert (roll.passed, roll.degrees) == (passed, degrees)


def test_a_roll_shows_its_sum():
    assert str(Roll(Sum(35).plus(difficulty(10)), 27).working) == "d100 27 ≤ 45 (35 +10 Routine)"
    assert str(Roll(Sum(35).plus(difficulty(-7)), 90).working) == "d100 90 > 28 (35 −7 modifier)"


@pytest.mark.parametrize(
    ("mine", "his", "winner"), [(50, 51, "me"), (30, 41, "me"), (41, 49, None), (60, 99, None), (45, 5, "him")]
)
def test_of_two_passes_more_degrees_win_and_of_two_failures_neither(mine, his, winner):
    me, him = Roll(Sum(50), mine), Roll(Sum(50), his)
    assert (beats(me, him), beats(him, me)) == (winner == "me", winner == "him")


def test_a_current_value_explains_itself():
    hero = bought(starting(ag=35), "advance", "ag")
    mailed = Profile(hero, CORE, {"ag": Term(-10, Name("material", "mail"))})
    assert str(mailed.sum("ag").working) == "35 +5 advance −10 mail = 30"


def test_a_talents_bonus_joins_the_starting_profile_and_uses_none_of_the_scheme():
    hero = bought(knowing(new(), talents=["warrior-born", "hardy", "fleet-footed"]), "advance", "ws")
    sheet = Profile(hero, CORE)
    assert (sheet.starting("ws").total, hero.taken("ws"), sheet.value("ws")) == (35, 10, 45)
    assert (sheet.value("wounds"), sheet.value("movement")) == (12, 5)


def test_bonuses_speeds_and_load_follow_the_current_values():
    sheet = profile(starting(s=35, t=39), talents=["very-strong"])
    assert (sheet.bonus("s"), sheet.bonus("t"), sheet.load_limit) == (4, 3, 400)
    assert [(yards, cells) for _pace, yards, cells in sheet.speeds] == [(8, 4), (16, 8), (24, 12)]
    assert profile(new("dwarf")).load_limit == 600


def test_luck_adds_to_fortune_and_a_strong_mind_to_the_limit_of_insanity():
    plain, gifted = profile(), profile(talents=["luck", "strong-minded"])
    assert [(each.daily_fortune, each.insanity_limit) for each in (plain, gifted)] == [(3, 6), (4, 8)]


def test_an_untrained_basic_skill_is_halved_and_rounded_up_before_any_bonus():
    assert (
        str(target_of(profile(starting(fel=33), talents=["dealmaker"]), "haggle").working)
        == "33 −16 untrained +10 Dealmaker = 27"
    )


def test_an_untrained_advanced_skill_cannot_be_tried():
    assert why(target_of, profile(), "pick-lock") == "Pick Lock is an advanced skill, which the untrained cannot try."


def test_a_trade_is_tested_on_its_own_characteristic_and_intimidate_on_either():
    sheet = profile(starting(s=41, ag=22, fel=13), skills=["trade:smith", "trade:tailor"])
    assert [
        target_of(sheet, test).total for test in ("trade:smith", "trade:tailor", "intimidate", "intimidate@fel")
    ] == [41, 22, 41, 13]


def test_a_talent_with_a_condition_counts_only_when_ticked_and_only_on_its_tests():
    sheet = profile(talents=["acute-hearing", "keen-senses"])
    (tick,) = ticks_of(sheet, "perception")
    assert (str(tick.term), str(tick.when)) == ("+20 Acute Hearing", "by ear")
    assert [target_of(sheet, "perception", ticked).total for ticked in ([], [tick.id])] == [50, 70]
    assert target_of(sheet, "gossip", [tick.id]).total == 30


def test_dwarfcraft_helps_only_its_own_trades():
    sheet = profile(new("dwarf"), skills=["trade:smith", "trade:farmer"])
    assert target_of(sheet, "trade:smith").total - target_of(sheet, "trade:farmer").total == 10


def test_what_lasts_on_his_body_shows_in_the_sums():
    sheet = profile(replace(new(), body=Body(effects=(Effect("hampered", "treated"), Effect("lame", "treated")))))
    assert (str(sheet.sum("ws").working), sheet.value("movement")) == ("30 +5 advance −10 hampered by a wound = 25", 1)


def test_a_list_opens_all_its_spells_and_lesser_magic_one():
    sheet = profile(talents=["petty-magic:divine", "lesser-magic:silence"])
    assert sorted(sheet.spells) == [f"blessing-of-{each}" for each in ("courage", "healing", "might", "speed")] + [
        "silence"
    ]


@pytest.mark.parametrize("test", ["", "wounds", "trade", "trade:*", "gossip:x", "gossip@s", "ws@s", "intimidate@"])
def test_only_a_real_skill_or_main_characteristic_is_a_test(test):
    assert why(check_is_test, CORE, test) == "There is no such skill or characteristic."
