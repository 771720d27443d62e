"""Units on the march and in the press."""

import pytest

from tests.support.la_rochelle.rules import FAIL, HIT, MISS, PASS, Table, foe, player, refused, unit

OURS = unit("ours", "anne", "carl")
THEIRS = unit("theirs", "bert", "dirk")


def marching(*others, ground=None, **carl):
    return Table(player(), player("carl", (5, 6), **carl), foe(at=(30, 5)), *others, units=[OURS], map=ground or {})


def two_lines(ours=None, theirs=None):
    """Anne and Carl side by side, face to face with Bert and Dirk."""
    ours, theirs = ours or {}, theirs or {}
    fighters = player(**ours), player("carl", (5, 6), **ours), foe(**theirs), foe("dirk", (6, 6), **theirs)
    return Table(*fighters, units=[OURS, THEIRS])


@pytest.mark.parametrize(
    ("carl", "speed"), [({}, 5), ({"armour": 2}, 3), ({"leg_wounds": 2}, 1), ({"armour": 3, "health": 0}, 5)]
)
def test_a_unit_is_one_slower_than_its_slowest_standing_member_but_moves_at_least_one(carl, speed):
    table = marching(**carl)
    with refused("no way there"):
        table.step("anne", (6 + speed, 5))
    table.step("anne", (5 + speed, 5))
    assert table.speed("anne") == speed


def test_a_unit_follows_its_leader_keeping_its_shape_and_facing_as_he_does():
    table = marching()
    table.step("anne", (5, 9))
    assert table.places("anne", "carl") == [(5, 9), (5, 10)]
    assert (table["carl"].facing, table["carl"].moved) == ("s", 4)


def test_a_member_neither_steps_nor_turns_by_himself():
    table = marching(facing="n")
    with refused("A unit moves with its leader: anne"):
        table.step("carl", (6, 6))
    table.do("carl", "end_turn", facing="s")
    assert table["carl"].facing == "e"


def test_a_member_who_has_ended_his_turn_still_marches_but_one_who_has_struck_holds_the_unit():
    table = marching()
    table.end_turn("carl")
    table.step("anne", (9, 5))
    assert (table["carl"].at, table["carl"].moved) == ((9, 6), 4)
    table = two_lines()
    table.lunge("carl", "dirk")
    with refused("carl has lunged"):
        table.step("anne", (4, 5))


def test_a_unit_does_not_march_off_while_a_hit_waits_for_a_member():
    table = two_lines()
    table.lunge("carl", "dirk")
    table.end_turn("anne", "carl")
    with refused("dirk must first answer or take the hit"):
        table.step("bert", (8, 5))


@pytest.mark.parametrize(
    ("others", "ground", "reason"),
    [
        ([], {"walls": [(10, 6)]}, "Nobody can stand in a wall"),
        ([], {"rough": [(10, 6)]}, "carl has no way there at speed 5"),
        ([player("dora", (10, 6))], {}, "dora stands there"),
    ],
)
def test_each_member_needs_a_way_of_his_own(others, ground, reason):
    with refused(reason):
        marching(*others, ground=ground).step("anne", (10, 5))


def test_when_the_leader_falls_he_stays_behind_and_the_next_member_leads():
    table = marching()
    table.override("anne", health=0)
    table.step("carl", (8, 6))
    assert table.places("anne", "carl") == [(5, 5), (8, 6)]


def test_a_members_lunge_always_hits_and_the_front_rank_may_block():
    table = two_lines(theirs={"off_hand": "shield"})
    table.lunge("anne", "bert")
    assert (table.chances, table.pending("bert")) == ([], 1)
    table.do("bert", "shield_block", 7, against="anne")
    assert (table.chance, table["bert"].health, table["bert"].shield) == (70, 8, 7)


def test_a_members_lunge_at_another_zone_is_refused():
    with refused("always goes to the body"):
        two_lines().lunge("anne", "bert", zone="head")


def test_a_members_shot_is_rolled_as_usual():
    table = two_lines(ours={"weapon": "longbow"})
    table.shoot("anne", "bert", MISS, zone="head")
    assert table.chance == 40


def test_a_duel_runs_beside_the_press():
    table = Table(player("dora", (5, 4)), foe(), foe("dirk", (6, 6)), units=[THEIRS])
    table.lunge("dora", "bert", HIT, zone="weapon_arm")
    assert (table.chance, table.pending("bert")) == (80, 1)


@pytest.mark.parametrize(
    ("ahead", "others", "can_block"),
    [
        ({}, [], False),
        ({"health": 0}, [], True),
        ({"at": (6, 6)}, [], True),
        ({}, [player("carl", (7, 6))], True),
        ({}, [player("carl", (7, 6), health=0)], False),
    ],
)
def test_he_is_front_rank_unless_a_mate_stands_ahead_and_no_enemy_is_adjacent(ahead, others, can_block):
    fighters = player(weapon="pike"), foe(**ahead), foe("dirk", (7, 5), off_hand="shield"), *others
    table = Table(*fighters, units=[THEIRS])
    table.lunge("anne", "dirk", HIT)
    assert (table.pending("dirk"), table["dirk"].health) == ((1, 8) if can_block else (0, 4))


def test_the_second_rank_strikes_if_it_has_the_reach():
    table = Table(player(), player("carl", (4, 5), weapon="pike"), foe(weapon="axe"), units=[OURS])
    table.lunge("carl", "bert")
    assert table["bert"].health == 4


def test_one_command_makes_a_units_lunges_rolls_its_foes_blocks_and_ends_its_turn():
    table = two_lines(theirs={"off_hand": "shield"})
    table.do("anne", "unit_lunge", PASS, FAIL)
    assert table.chances == [70, 70]
    assert [(table[name].health, table[name].shield) for name in ("bert", "dirk")] == [(8, 7), (5, 10)]
    assert table.to_act == ["bert", "dirk"]


def test_a_units_attack_leaves_players_to_choose_their_own_blocks():
    table = two_lines()
    table.end_turn("anne", "carl")
    table.do("bert", "unit_lunge")
    assert (table.pending("anne"), table.pending("carl")) == (1, 1)
    with refused("ours: nobody can lunge now"):
        table.do("anne", "unit_lunge")


def test_a_unit_first_blocks_the_hits_that_wait_for_its_own_men():
    table = two_lines()
    table.lunge("anne", "bert")
    table.end_turn("anne", "carl")
    table.do("bert", "unit_lunge", PASS)
    assert (table["bert"].health, table.pending("bert"), table.pending("anne")) == (8, 0, 1)


def test_a_units_blows_are_spread_over_the_foes_in_reach_and_do_not_turn_it():
    foes = foe(at=(6, 4), weapon="axe"), foe("dirk", (6, 6), weapon="axe")
    table = Table(player(), player("carl", (4, 5), weapon="pike"), *foes, units=[OURS])
    table.do("anne", "unit_lunge")
    assert (table["bert"].health, table["dirk"].health, table["carl"].facing) == (5, 4, "e")


def test_in_a_units_attack_shooters_shoot_or_reload_and_those_with_no_foe_in_reach_just_wait():
    table = marching(weapon="crossbow")
    table.do("anne", "unit_lunge", HIT)
    assert (table["bert"].health, table["carl"].loaded) == (5, False)
    table.end_turn("bert")
    table.do("anne", "unit_lunge")
    assert (table["carl"].loaded, table.to_act) == (True, ["bert"])


def test_only_a_unit_attacks_as_one():
    with refused("anne is not in a unit"):
        Table().do("anne", "unit_lunge")


def test_a_hit_lands_if_its_target_drops_out_of_the_front_rank_during_a_units_attack():
    ours = player(at=(7, 7), weapon="pike"), player("carl", (7, 6), horse={}, bolting=True)
    table = Table(*ours, foe("dirk", (7, 5), off_hand="shield"), foe(), units=[OURS, THEIRS])
    table.do("anne", "unit_lunge")  # Carl's horse carries off the only enemy next to Dirk
    assert table["dirk"].health == 4


def test_one_whom_an_effect_keeps_from_attacking_strikes_no_blow_in_the_press():
    table = two_lines({"effects": [{"kind": "own", "stages": [{"name": "Bound", "bars": ["attack"]}]}]})
    with refused("An effect prevents that"):
        table.lunge("anne", "bert")
    table.do("anne", "unit_lunge")
    assert [table[name].health for name in ("bert", "dirk")] == [table["bert"].max_health] * 2
    assert table.to_act == ["bert", "dirk"]
