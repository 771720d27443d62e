"""Fighters whom the players cannot see."""

import pytest

from tests.support.la_rochelle.rules import HIT, MISS, Table, foe, player, refused, unit


def ambush(at=(8, 5), **lurker):
    return Table(player(), foe(at=(30, 5)), foe("spy", at, hidden=True, **lurker))


def test_nobody_waits_for_the_hidden():
    table = ambush()
    table.end_turn("anne")
    assert table.to_act == ["bert"]
    table.end_turn("bert")
    assert table.fight.round == 2


def test_he_cannot_be_attacked_and_the_refusal_does_not_give_him_away():
    with refused("There is no fighter “spy” in this fight."):
        ambush((6, 5)).lunge("anne", "spy", HIT)


def test_he_takes_his_one_turn_at_any_moment_of_the_round_and_stays_hidden_while_he_only_moves():
    table = ambush()
    table.step("spy", (8, 9))
    table.end_turn("spy", "anne")
    assert table["spy"].hidden
    with refused("has already had a turn"):
        table.step("spy", (8, 10))


def test_only_his_last_step_counts_as_cells_covered():
    table = ambush()
    table.end_turn("anne")
    table.step("spy", (8, 11))
    table.end_turn("bert")
    table.step("spy", (8, 13))
    assert table["spy"].moved == 2


def test_attacking_shows_him_and_he_then_finishes_his_turn():
    table = ambush((4, 5))
    table.lunge("spy", "anne", HIT)
    assert (table["spy"].hidden, table["anne"].health, table.to_act) == (False, 5, ["anne", "spy"])


def test_walking_into_him_stops_the_move_until_the_gm_lets_it_go_on():
    table = ambush()
    table.step("anne", (10, 5))
    assert (table["anne"].at, table["spy"].hidden) == ((7, 5), True)
    table.gm("let_pass", fighter="anne")
    assert (table["anne"].at, table["anne"].moved, table.fight.bumps) == ((10, 5), 5, ())


def test_a_move_cannot_go_on_into_his_very_cell():
    table = ambush()
    table.step("anne", (8, 5))
    with refused("spy stands there"):
        table.gm("let_pass", fighter="anne")


@pytest.mark.parametrize(("do", "details"), [("reveal", {"fighter": "spy"}), ("end_turn", {"by": "anne"})])
def test_a_stopped_move_stays_stopped_once_he_is_revealed_or_the_mover_goes_on(do, details):
    table = ambush()
    table.step("anne", (10, 5))
    table.gm(do, **details)
    with refused("has no stopped move to finish"):
        table.gm("let_pass", fighter="anne")


def test_a_hidden_ally_is_passed_like_any_other():
    table = ambush(side="players", player=False)
    table.step("anne", (10, 5))
    assert table["anne"].at == (10, 5)


def patrol():
    fighters = player(), player("carl", (5, 6)), foe("spy", (6, 5), hidden=True)
    return Table(*fighters, units=[unit("patrol", "anne", "carl")])


def test_a_unit_that_would_walk_into_him_stays_where_it_is():
    table = patrol()
    table.step("anne", (8, 5))
    assert table.places("anne", "carl") == [(5, 5), (5, 6)]
    table.gm("let_pass", fighter="anne")
    assert table.places("anne", "carl") == [(8, 5), (8, 6)]


def test_a_leader_who_walks_a_circle_through_him_is_stopped_too():
    table = patrol()
    table.do("anne", "step", path=[(6, 5), (5, 5)])
    assert [event.kind for event in table.events] == ["stopped", "bumped"]


def test_the_hidden_have_letters_so_that_the_numbers_in_sight_have_no_gap():
    table = Table()
    guards = [foe(f"g{n}", (n, 0), hidden=n % 2 == 1) | {"name": "Guard"} for n in range(4)]
    table.gm("join", fighters=guards)
    assert [table[f"g{n}"].label for n in range(4)] == ["Guard 1", "Guard", "Guard 2", "Guard B"]
    table.gm("reveal", fighter="g1")
    assert table["g1"].label == "Guard 3"


def test_a_foe_who_hides_leaves_his_unit_and_his_misses_behind():
    table = Table(player(), foe(), foe("dirk", (9, 9)), units=[unit("line", "bert", "dirk")])
    table.lunge("anne", "bert", MISS)
    table.gm("hide", fighter="bert")
    assert (table.fight.attacks, table.fight.units[0].members) == ((), ("dirk",))


@pytest.mark.parametrize(
    ("do", "name", "reason"),
    [
        ("hide", "anne", "cannot be hidden from the players"),
        ("hide", "spy", "already hidden"),
        ("hide", "bert", "in the middle of a blow"),
        ("reveal", "bert", "already in sight"),
    ],
)
def test_not_everyone_can_be_hidden_or_revealed(do, name, reason):
    table = Table(player(), foe(), foe("spy", (9, 9), hidden=True))
    table.lunge("anne", "bert", HIT)
    with refused(reason):
        table.gm(do, fighter=name)
