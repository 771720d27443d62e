"""Moving on foot."""

import pytest

from tests.support.la_rochelle.rules import Table, foe, player, refused

FAR_OFF = foe(at=(30, 20))


def corridor(*fighters, **ground):
    """One cell wide, so that there is no way round."""
    return Table(*fighters, map={"width": 20, "height": 1} | ground)


@pytest.mark.parametrize(("armour", "speed"), [(0, 6), (1, 5), (2, 4), (3, 3)])
def test_he_steps_six_cells_less_his_armour(armour, speed):
    table = Table(player(armour=armour), FAR_OFF)
    with refused(f"no way there at speed {speed}"):
        table.step("anne", (6 + speed, 5))
    table.step("anne", (5 + speed, 5))
    assert table["anne"].at == (5 + speed, 5)


def test_a_diagonal_counts_one():
    table = Table(player(), FAR_OFF)
    table.step("anne", (11, 11))
    assert table["anne"].moved == 6


def test_he_may_stay_where_he_is():
    table = Table()
    table.step("anne", (5, 5))
    assert (table["anne"].at, table["anne"].facing, table["anne"].stepped) == ((5, 5), "e", True)


def test_leaving_melee_is_free():
    table = Table()
    table.step("anne", (0, 5))
    assert table.log == ["anne steps to A6. cells: 5"]


@pytest.mark.parametrize(
    "between", [player("carl", (1, 0)), foe("dirk", (1, 0), health=0), foe("dirk", (1, 0), left="surrendered")]
)
def test_allies_the_fallen_and_prisoners_can_be_passed(between):
    table = corridor(player(at=(0, 0)), between)
    table.step("anne", (2, 0))
    assert table["anne"].at == (2, 0)


@pytest.mark.parametrize("side", ["foes", "wolves"])
def test_an_enemy_cannot_be_passed(side):
    with refused("no way there"):
        corridor(player(at=(0, 0)), foe(at=(1, 0), side=side)).step("anne", (2, 0))


@pytest.mark.parametrize("barrier", ["walls", "ditches", "palisades"])
def test_a_wall_ditch_or_palisade_can_be_neither_passed_nor_stood_in(barrier):
    table = corridor(player(at=(0, 0)), **{barrier: [(1, 0)]})
    with refused("no way there"):
        table.step("anne", (2, 0))
    with refused("Nobody can stand in"):
        table.step("anne", (1, 0))


def test_he_may_end_on_the_fallen_but_not_on_anyone_standing():
    table = Table(player(), player("carl", (4, 5)), foe(health=0))
    with refused("carl stands there"):
        table.step("anne", (4, 5))
    table.step("anne", (6, 5))
    assert table["anne"].at == (6, 5)


def test_a_diagonal_may_cut_between_two_corners():
    table = Table(player(at=(0, 0)), FAR_OFF, map={"walls": [(1, 0), (0, 1)]})
    table.step("anne", (1, 1))
    assert table["anne"].at == (1, 1)


def test_rough_ground_costs_two_a_cell_but_counts_as_one_cell_covered():
    table = corridor(player(at=(0, 0)), rough=[(1, 0), (2, 0)])
    with refused("no way there"):
        table.step("anne", (5, 0))
    table.step("anne", (4, 0))
    assert table["anne"].moved == 4


def test_he_takes_the_cheapest_way_round_rough_ground():
    table = Table(player(), FAR_OFF, map={"rough": [(x, 5) for x in range(6, 11)]})
    table.step("anne", (11, 5))
    assert table["anne"].at == (11, 5)


@pytest.mark.parametrize("cell", [(-1, 0), (0, -1), (40, 0), (0, 30)])
def test_the_map_is_forty_by_thirty_and_nobody_leaves_it(cell):
    with refused("off the map"):
        Table(player(at=(0, 0)), FAR_OFF).step("anne", cell)


def test_a_listed_path_is_walked_cell_by_cell():
    table = Table(player(), FAR_OFF)
    table.do("anne", "step", path=[(6, 5), (7, 5), (7, 4), (6, 4)])
    assert (table["anne"].at, table["anne"].moved, table["anne"].facing) == ((6, 4), 4, "w")


@pytest.mark.parametrize(
    ("details", "reason"),
    [
        ({}, "Pick a cell"),
        ({"path": [(5, 7)]}, "That path is broken"),
        ({"path": [(6, 5), (7, 5)]}, "That path is broken"),
        ({"path": [(5, 6)], "to": (5, 7)}, "does not end where the step does"),
        ({"path": [(5, y) for y in range(6, 13)]}, "no way there at speed 6"),
    ],
)
def test_a_step_that_makes_no_sense_is_refused(details, reason):
    with refused(reason):
        Table().do("anne", "step", **details)
