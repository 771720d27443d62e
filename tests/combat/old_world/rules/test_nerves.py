import pytest

from tests.support.la_rochelle.rules import refused
from tests.support.old_world.rules import DODGE, FAIL, HIT, MISS, PASS, duel


def facing(talent, *faces, at=(6, 5), **anne):
    return duel(anne, {"talents": [talent], "at": at}, dice=faces)


def test_fear_is_tested_as_his_turn_starts_and_once_mastered_never_again():
    table = facing("frightening", 30)
    assert (table.chances, table.next_round().chances, table.effects("anne")) == ([30], [], [])


def test_the_afraid_cannot_move_attack_or_dodge_but_may_parry_and_try_again_each_round():
    table = facing("frightening", FAIL, skills=DODGE, off_hand="shield")
    with refused("frozen with fear"):
        table.anne("disengage", to=(2, 5))
    with refused("frozen with fear"):
        table.attack(MISS)
    with refused("cannot dodge"):
        table.riposte(HIT).anne("dodge", PASS)
    assert table.anne("parry", PASS).end_turn(FAIL).effects("anne") == ["afraid"]
    assert table.end_turn().end_turn(PASS).chance() == 40


def test_nobody_fears_what_he_cannot_see():
    assert duel({}, {"talents": ["frightening"], "at": (7, 5)}, map={"walls": [(6, 5)]}).chances == []
    assert duel({}, {"talents": ["frightening"], "hidden": True}).chances == []


def test_terror_gives_one_insanity_point_and_he_can_only_flee_until_he_passes():
    table = facing("terrifying", FAIL, at=(9, 5))
    with refused("can only flee"):
        table.anne("aim")
    with refused("can only flee"):
        table.anne("move", to=(6, 5))
    table.anne("run", to=(0, 5)).end_turn().end_turn(FAIL)
    assert (table["anne"].insanity, table.effects("anne")) == (1, ["terrified"])
    assert table.end_turn().end_turn(PASS).effects("anne") == []


def test_the_stout_hearted_have_ten_more_against_both():
    assert [facing(cause, PASS, talents=["stout-hearted"]).chances for cause in ("frightening", "terrifying")] == [
        [40]
    ] * 2


def test_the_fearless_ignore_fear_and_the_unsettling_and_feel_terror_as_fear():
    assert facing("frightening", talents=["fearless"]).chances == []
    assert facing("unsettling", talents=["fearless"]).chances == []
    table = facing("terrifying", FAIL, talents=["fearless"])
    assert (table.effects("anne"), table["anne"].insanity) == (["afraid"], 0)


@pytest.mark.parametrize("cause", ["frightening", "terrifying", "unsettling"])
def test_the_undead_feel_nothing(cause):
    assert facing(cause, talents=["undead"]).chances == []


def test_an_unsettling_foe_costs_ten_until_will_power_is_passed():
    table = facing("unsettling", FAIL)
    assert (table.chance(), table["anne"].value("bs")) == (30, 30)
    assert table.end_turn().end_turn(PASS).chance() == 40
    assert facing("unsettling", FAIL).gm("kill", "bert").end_turn().effects("anne") == []


def test_the_gm_can_call_for_either_test_and_fortune_rerolls_it():
    assert duel().gm("terror", "bert", FAIL).effects() == ["terrified"]
    assert duel({"fortune": 1}).gm("fear", "anne", FAIL).anne("reroll", PASS).effects("anne") == []
    assert duel({"talents": ["fearless"]}).gm("fear", "anne").says("immune")
