"""Cells, directions, lines of sight and the ground."""

from itertools import product

import pytest

from combat.rules.battlefield import (
    COMPASS,
    Battlefield,
    Label,
    cell_name,
    in_sight,
    is_behind,
    neighbours,
    turned,
    way_to,
)
from tests.support.la_rochelle.rules import refused


@pytest.mark.parametrize(
    ("cell", "way"), [((0, -3), "n"), ((3, 1), "e"), ((2, 1), "se"), ((-1, 5), "s"), ((-4, 0), "w"), ((-4, -3), "nw")]
)
def test_the_way_to_a_cell_is_the_nearest_of_eight(cell, way):
    assert way_to((0, 0), cell) == way


@pytest.mark.parametrize("facing", COMPASS)
def test_three_of_the_adjacent_cells_are_behind(facing):
    behind = {way_to((0, 0), cell) for cell in neighbours((0, 0)) if is_behind((0, 0), facing, cell)}
    assert behind == {turned(facing, eighths) for eighths in (3, 4, 5)}


@pytest.mark.parametrize(("cell", "behind"), [((-9, 9), True), ((-9, 10), False), ((-2, 1), True), ((-1, 2), False)])
def test_behind_begins_at_exactly_135_degrees(cell, behind):
    assert is_behind((0, 0), "e", cell) == behind


def test_sight_is_the_same_both_ways():
    walls, cells = {(2, 2), (3, 1), (1, 4)}, list(product(range(6), repeat=2))
    assert all(in_sight(a, b, walls) == in_sight(b, a, walls) for a, b in product(cells, repeat=2))


def test_a_line_exactly_between_two_cells_is_blocked_only_by_both():
    assert in_sight((0, 0), (2, 1), {(1, 0)})
    assert not in_sight((0, 0), (2, 1), {(1, 0), (1, 1)})


@pytest.mark.parametrize(("cell", "name"), [((0, 0), "A1"), ((25, 9), "Z10"), ((26, 0), "AA1"), ((59, 59), "BH60")])
def test_cells_are_named_as_on_a_chessboard(cell, name):
    assert cell_name(cell) == name


def test_a_cell_has_one_ground_and_one_height_and_cover_goes_with_any():
    field = Battlefield()
    for brush in ("cover", "walls", "high", "rough", "low"):
        field = field.painted(brush, [(1, 1)])
    assert field == Battlefield(rough={(1, 1)}, low={(1, 1)}, cover={(1, 1)})
    assert field.labelled(Label((1, 1), "Bog")).painted("open", [(1, 1)]) == Battlefield()


def test_a_cell_has_one_label_and_a_map_a_hundred():
    field = Battlefield(labels=tuple(Label(cell, "Tree") for cell in product(range(10), repeat=2)))
    assert len(field.labelled(Label((0, 0), "Oak")).labels) == 100
    with refused("at most 100 labels"):
        field.labelled(Label((20, 20), "Oak"))
