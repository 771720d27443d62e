"""The GM forms, splits, wheels and dissolves units."""

import pytest

from tests.support.la_rochelle.rules import Table, foe, player, refused, unit

FILE = ("anne", "carl", "dora")


def company(carl=(5, 6), dora=(5, 7), **more):
    fighters = player(), player("carl", carl), player("dora", dora), foe(at=(30, 5)), foe("spy", (31, 5), hidden=True)
    return Table(*fighters, **{"units": [unit("pikes", *FILE)]} | more)


def members(table):
    return {each.id: each.members for each in table.fight.units}


def test_forming_a_unit_turns_its_men_with_the_leader_and_costs_nobody_his_turn():
    table = company(units=[])
    table.override("carl", facing="n")
    table.gm("form_unit", unit=unit("pikes", "carl", "anne"))
    assert (table["anne"].facing, table.speed("anne"), table.to_act) == ("n", 5, list(FILE))


def test_a_man_leaves_his_old_unit_for_the_new_one():
    table = company()
    table.gm("form_unit", unit=unit("guard", "dora"))
    assert members(table) == {"pikes": ("anne", "carl"), "guard": ("dora",)}


@pytest.mark.parametrize(
    ("wanted", "reason"),
    [
        (unit("pikes", "anne"), "There is already a unit “pikes”"),
        (unit("new", "anne", "bert"), "all of one side"),
        (unit("new", "anne", "anne"), "different fighters"),
        (unit("new", "bert", "spy"), "Hidden fighters cannot be in a unit"),
        (unit("new", "nobody"), "There is no fighter"),
    ],
)
def test_a_unit_is_made_of_men_of_one_side_who_are_in_sight(wanted, reason):
    with refused(reason):
        company().gm("form_unit", unit=wanted)


def test_a_unit_splits_in_two():
    table = company()
    table.gm("split_unit", unit="pikes", members=["dora", "carl"], id="wing")
    assert members(table) == {"pikes": ("anne",), "wing": ("dora", "carl")}


@pytest.mark.parametrize("picked", [FILE, ["bert"]])
def test_a_split_takes_some_of_the_members_and_leaves_some(picked):
    with refused("pick some of its members"):
        company().gm("split_unit", unit="pikes", members=picked, id="wing")


def test_the_men_of_a_dissolved_unit_move_by_themselves():
    table = company()
    table.gm("dissolve_unit", unit="pikes")
    table.step("carl", (11, 6))
    assert table.places(*FILE) == [(5, 5), (11, 6), (5, 7)]


@pytest.mark.parametrize(
    ("order", "facing", "places"),
    [("wheel_right", "s", [(5, 5), (4, 5), (3, 5)]), ("wheel_left", "n", [(5, 5), (6, 5), (7, 5)])],
)
def test_a_unit_wheels_a_quarter_turn_about_its_leader(order, facing, places):
    table = company()
    table.gm(order, unit="pikes")
    assert (table.places(*FILE), table["dora"].facing, table["anne"].stepped) == (places, facing, False)


def test_a_unit_needs_room_to_wheel():
    with refused("Nobody can stand in a wall"):
        company(map={"walls": [(3, 5)]}).gm("wheel_right", unit="pikes")


@pytest.mark.parametrize(("dora", "end"), [((4, 6), (5, 6)), ((5, 7), (5, 6)), ((4, 5), (4, 5))])
def test_closing_ranks_fills_a_gap_from_behind_or_from_the_side(dora, end):
    table = company(dora=dora)
    table.override("carl", health=0)
    table.gm("close_ranks", unit="pikes")
    assert table.places("anne", "dora") == [(5, 5), end]


def test_ranks_do_not_close_through_a_wall():
    table = company(dora=(5, 8), map={"walls": [(5, 7)]})
    table.gm("close_ranks", unit="pikes")
    assert table["dora"].at == (5, 8)


def test_an_order_needs_a_unit_with_somebody_standing():
    table = company()
    with refused("There is no unit “horse”"):
        table.gm("close_ranks", unit="horse")
    for name in FILE:
        table.override(name, health=0)
    with refused("nobody is left standing"):
        table.gm("wheel_left", unit="pikes")


def test_a_man_who_changes_sides_or_gets_up_again_is_out_of_his_unit():
    table = company()
    table.override("carl", side="foes")
    table.override("dora", health=0)
    table.override("dora", health=2)
    assert members(table) == {"pikes": ("anne",)}
