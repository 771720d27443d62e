"""Sides take turns, and a turn runs response, step, lunge."""

import pytest

from tests.support.la_rochelle.rules import HIT, MISS, PASS, Table, foe, player, refused


def two_against_two():
    return Table(player(), player("carl", (5, 6)), foe(), foe("dirk", (6, 6)))


def test_the_first_fighters_side_opens_and_faces_east_while_the_others_face_west():
    table = Table(foe(), player(), player("carl", (1, 1), facing="n"))
    assert table.to_act == ["bert"]
    assert [table[name].facing for name in ("bert", "anne", "carl")] == ["e", "w", "n"]


def test_the_fighters_of_a_side_act_in_any_order_and_at_the_same_time():
    table = two_against_two()
    table.step("carl", (5, 7))
    table.lunge("anne", "bert", MISS)
    table.lunge("carl", "dirk", MISS)
    table.end_turn("carl")
    assert table.to_act == ["anne"]
    table.end_turn("anne")
    assert table.to_act == ["bert", "dirk"]


def test_a_round_is_over_when_every_side_has_had_its_go():
    table = Table(player(), foe(), foe("wolf", (9, 9), side="wolves"))
    table.end_turn("anne", "bert")
    assert (table.fight.round, table.to_act) == (1, ["wolf"])
    table.end_turn("wolf")
    assert (table.fight.round, table.to_act) == (2, ["anne"])


def test_nobody_lunges_out_of_turn():
    with refused("bert must wait. The turn is with: Players."):
        Table().lunge("bert", "anne", HIT)


def test_nobody_has_two_turns_in_a_round():
    table = two_against_two()
    table.end_turn("anne")
    with refused("has already had a turn"):
        table.step("anne", (4, 5))


def test_a_lunge_does_not_end_the_turn():
    table = Table()
    table.lunge("anne", "bert", MISS)
    assert table.to_act == ["anne"]


def test_there_is_one_lunge_a_turn_and_no_step_after_it():
    table = Table()
    table.lunge("anne", "bert", MISS)
    with refused("already used this turn’s lunge"):
        table.lunge("anne", "bert", HIT)
    with refused("the step comes before the lunge"):
        table.step("anne", (4, 5))


def test_there_is_one_step_a_turn_however_short():
    table = Table()
    table.step("anne", (4, 5))
    with refused("already stepped"):
        table.step("anne", (3, 5))


def test_a_hit_waits_for_a_target_who_can_block_it():
    table = Table()
    table.lunge("anne", "bert", HIT)
    table.end_turn("anne")
    assert (table["bert"].health, table.pending("bert"), table.to_act) == (8, 1, ["bert"])


@pytest.mark.parametrize(
    ("do", "details"),
    [("step", {"to": (7, 5)}), ("lunge", {"target": "anne"}), ("end_turn", {}), ("flee", {}), ("surrender", {})],
)
def test_he_cannot_go_on_over_a_waiting_hit(do, details):
    table = Table()
    table.lunge("anne", "bert", HIT)
    table.end_turn("anne")
    with refused("must first answer or take the hit"):
        table.do("bert", do, **details)


def test_taking_lands_every_waiting_hit_and_keeps_the_response():
    table = two_against_two()
    table.lunge("anne", "bert", HIT)
    table.lunge("carl", "bert", HIT)
    table.do("bert", "take")
    assert (table["bert"].health, table.pending("bert"), table["bert"].response) == (2, 0, True)


def test_there_is_nothing_to_take_after_a_miss():
    table = Table()
    table.lunge("anne", "bert", MISS)
    with refused("has no hit to take"):
        table.do("bert", "take")


@pytest.mark.parametrize(
    ("do", "faces", "details"),
    [("step", [], {"to": (6, 6)}), ("lunge", [MISS], {"target": "anne"}), ("end_turn", [], {})],
)
def test_a_miss_lapses_when_he_steps_lunges_or_ends_his_turn(do, faces, details):
    table = Table()
    table.lunge("anne", "bert", MISS)
    table.end_turn("anne")
    table.do("bert", do, *faces, **details)
    with refused("No miss from that attacker"):
        table.do("bert", "counter", HIT, against="anne")


def test_the_response_comes_back_when_his_own_turn_ends():
    table = Table()
    table.lunge("anne", "bert", HIT)
    table.do("bert", "weapon_block", PASS, against="anne")
    table.end_turn("anne")
    assert not table["bert"].response
    table.end_turn("bert")
    assert table["bert"].response


def test_waiting_hits_land_on_a_man_who_has_fallen_since():
    table = Table(player(), player("carl", (7, 5)), foe(health=3))
    table.lunge("anne", "bert", HIT)
    table.lunge("carl", "bert", HIT)  # from behind, so at once
    assert (table["bert"].health, table["bert"].state) == (-3, "dead")


def test_a_hit_still_waits_and_lands_after_the_attacker_has_fallen():
    table = Table()
    table.lunge("anne", "bert", HIT)
    table.override("anne", health=0)
    assert table.pending("bert") == 1
    table.do("bert", "take")
    assert table["bert"].health == 5


def test_being_felled_ends_the_turn():
    table = Table(player(health=3), foe())
    table.lunge("anne", "bert", MISS)
    table.do("bert", "counter", HIT, against="anne")
    assert table.to_act == ["bert"]
    with refused("anne is out of the fight"):
        table.end_turn("anne")


def test_rounds_go_on_when_a_side_is_wiped_out():
    table = Table(player(), foe(health=3, weapon="axe"))
    table.lunge("anne", "bert", HIT)
    table.end_turn("anne")
    assert (table.fight.round, table.to_act, table.fight.decided) == (2, ["anne"], True)


def test_a_side_with_nobody_standing_does_not_open():
    assert Table(player(health=0), foe()).to_act == ["bert"]


@pytest.mark.parametrize("leaving", ["flee", "surrender"])
def test_leaving_the_fight_passes_the_turn_on(leaving):
    table = two_against_two()
    table.end_turn("carl")
    table.do("anne", leaving)
    assert table.to_act == ["bert", "dirk"]
    table.end_turn("bert", "dirk")
    assert table.to_act == ["carl"]


def test_he_may_surrender_at_any_time_but_flees_only_in_his_turn():
    table = two_against_two()
    with refused("must wait"):
        table.do("bert", "flee")
    table.do("bert", "surrender")
    assert table["bert"].left == "surrendered"


def test_he_who_has_fled_frees_his_cell_and_he_who_has_surrendered_keeps_it():
    table = Table(player(), foe(left="fled"), foe("dirk", (6, 6), left="surrendered"))
    with refused("dirk stands there"):
        table.step("anne", (6, 6))
    table.step("anne", (6, 5))
    assert table["anne"].at == (6, 5)


def test_something_else_takes_the_lunge_unless_it_is_free():
    table = Table(player(piety=2), foe())
    table.do("anne", "something_else", 6, deed="Prays", stat="piety", free=True)
    assert (table.chance, table["anne"].lunged) == (60, False)
    table.do("anne", "something_else", deed="Kicks the table over")
    assert (table.chances, table["anne"].lunged) == ([], True)


def test_a_free_deed_can_be_done_out_of_turn():
    table = Table()
    table.do("bert", "something_else", deed="Jeers", free=True)
    assert table.log == ["bert: Jeers"]


def test_changing_weapons_takes_the_lunge():
    table = Table(player(spare="longbow"), foe())
    table.do("anne", "change_weapon")
    assert (table["anne"].weapon, table["anne"].spare, table["anne"].lunged) == ("longbow", "sword", True)


def test_he_needs_a_second_weapon_to_change_to():
    with refused("carries no second weapon"):
        Table().do("anne", "change_weapon")


def test_nobody_acts_before_the_gm_starts_the_fight_and_picks_who_opens():
    table = Table.preparing()
    with refused("has not begun"):
        table.end_turn("anne")
    table.gm("start", side="foes")
    assert table.to_act == ["bert"]
    with refused("has already begun"):
        table.gm("start", side="foes")


def test_a_fight_needs_two_sides():
    with refused("at least two sides"):
        Table.preparing(player()).gm("start", side="players")


def test_a_side_that_is_all_hidden_cannot_open():
    with refused("Foes: nobody on this side is in sight"):
        Table.preparing(player(), foe(hidden=True)).gm("start", side="foes")


def test_a_fight_does_not_start_with_a_man_in_a_wall():
    table = Table.preparing(player(), foe(hidden=True))
    table.gm("paint", brush="walls", cells=[(6, 5)])
    with refused("bert has no free cell"):
        table.gm("start", side="players")


def test_a_fight_does_not_start_with_two_men_in_one_cell():
    table = Table.preparing(player(health=0), foe(at=(5, 5)))
    table.override("anne", health=3)
    with refused("bert has no free cell"):
        table.gm("start", side="players")


def test_the_gm_can_give_a_side_a_fresh_turn():
    table = Table()
    table.lunge("anne", "bert", MISS)
    table.end_turn("anne")
    table.gm("give_turn", side="players")
    assert (table.fight.round, table.to_act, table["anne"].lunged) == (1, ["anne"], False)


def test_the_gm_ends_the_fight_once_no_hit_waits_and_nothing_happens_after():
    table = Table()
    table.lunge("anne", "bert", HIT)
    with refused("must first answer or take the hit"):
        table.gm("end_fight")
    table.do("bert", "take")
    table.gm("end_fight")
    assert table.to_act == []
    with refused("The fight is over."):
        table.override("bert", health=8)


def test_the_gm_ends_the_turn_of_all_non_players_but_one_whom_a_hit_awaits():
    table = Table(player(), foe(weapon="sword"), foe("dirk", (9, 9)), foe("emil", (9, 8)))
    with refused("No non-player"):
        table.gm("end_side")
    table.lunge("anne", "bert", HIT)
    table.end_turn("anne")
    table.gm("end_side")
    assert table.to_act == ["bert"]
