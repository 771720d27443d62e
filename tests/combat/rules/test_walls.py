"""The geometry of walls, sight, rooms and areas, and the players' version of a map."""

from dataclasses import replace
from fractions import Fraction
from itertools import product
from random import Random

import pytest
from pydantic import ValidationError

from combat import packing
from combat.rules import fog
from combat.rules.areas import area, tokens_under
from combat.rules.battlefield import Battlefield, Label, distance, neighbours
from combat.rules.cell_sets import CellSet
from combat.rules.doors import door_name, doors_beside
from combat.rules.games import engine_of
from combat.rules.roster import ranks_for
from combat.rules.segments import MAX_SEGMENTS, segments_in
from combat.rules.sight import cells_in_sight, room_around
from combat.rules.tokens import Spot, gap
from common.codec import Codec
from tests.support.walls import random_segments

MAPS = Codec(Battlefield)
SIDE = 9
CELLS = list(product(range(SIDE), repeat=2))
each_seed = pytest.mark.parametrize("seed", range(12))


def random_map(rng):
    edges = random_segments(rng, SIDE, SIDE, ["wall", "wall", "window"], 8)
    doors = random_segments(rng, SIDE, SIDE, ["open", "closed", "locked", "secret"], 3)
    return Battlefield(width=SIDE, height=SIDE, edges=edges, doors=doors)


def crosses(start, end, wall):
    """Solves for the crossing point in fractions, where the rules compare signs."""
    (px, py), (rx, ry) = (100 * each + 50 for each in start), (100 * (b - a) for a, b in zip(start, end, strict=True))
    qx, qy, sx, sy = wall.x1 - px, wall.y1 - py, wall.x2 - wall.x1, wall.y2 - wall.y1
    if determinant := rx * sy - ry * sx:
        return all(0 <= Fraction(each, determinant) <= 1 for each in (qx * sy - qy * sx, qx * ry - qy * rx))
    along = [Fraction(x * rx + y * ry, rx * rx + ry * ry) for x, y in ((qx, qy), (qx + sx, qy + sy))]
    return qx * ry == qy * rx and min(along) <= 1 and max(along) >= 0


@each_seed
def test_sight_and_steps_agree_with_an_independent_method(seed):
    field = random_map(rng := Random(seed))
    segments = segments_in(field.edges) + segments_in(field.doors)
    for start in rng.sample([cell for cell in CELLS if not field.is_cut(cell)], 4):
        in_sight = cells_in_sight(field, start, 6)
        for end in (cell for cell in CELLS if cell != start):
            met = {each.kind for each in segments if crosses(start, end, each)}
            assert field.parts(start, end) == field.parts(end, start) == bool(met - {"open"})
            assert field.sees(start, end) == (met <= {"open", "window"})
            if not field.is_cut(end):
                assert (end in in_sight) == (met <= {"open", "window"} and distance(start, end) <= 6)


def test_nothing_slips_through_a_joint_or_past_a_corner():
    assert not Battlefield(edges="wall 0,2 2,2;wall 2,2 2,0").sees((1, 1), (2, 2))
    assert not Battlefield(edges="wall 2,0 2,2").can_step((1, 1), (2, 2))
    assert Battlefield(edges="wall 2,0 2,1.99").can_step((1, 1), (2, 2))


def test_a_cell_that_a_wall_cuts_is_seen_unless_another_wall_hides_it():
    cut = "wall 3,1 4,2"
    assert [(3, 1) in cells_in_sight(Battlefield(edges=it), (1, 1), 5) for it in (cut, f"{cut};wall 3,0 3,9")] == [
        True,
        False,
    ]


def test_a_room_ends_at_its_walls_and_doors_even_open_ones():
    field = Battlefield(edges="wall 0,2 3,2;window 3,0 3,1", doors="open 3,1 3,2")
    assert room_around(field, (1, 1)) == CellSet.rectangle((0, 0), (2, 1))


def test_a_door_is_at_hand_from_beside_its_frame_but_not_from_behind_a_wall():
    field = Battlefield(edges="wall 0,2 3,2", doors="closed 3,1 3,2")
    assert {cell for cell in CELLS if doors_beside(field, Spot(cell))} == {(2, 0), (2, 1), (3, 0), (3, 1), (3, 2)}
    assert door_name("3,1 3,2") == "C2–D2"


def known(field, *corners):
    return fog.players_ground(fog.revealed(fog.with_fog(field, "manual"), CellSet.rectangle(*corners)))


def test_the_players_get_only_what_borders_the_cells_that_they_have_seen():
    field = Battlefield(
        edges="wall 3,0 3,2;wall 3,1 8,1;wall 3.2,0 3.2,9",
        doors="locked 0,3 1,3;closed 6,6 7,6",
        rough=frozenset({(1, 1), (5, 5)}),
        labels=(Label((5, 5), "Altar"),),
    )
    seen = known(field, (0, 0), (2, 2))
    assert (seen.rough, seen.labels, seen.doors) == ({(1, 1)}, (), "closed 0,3 1,3")
    assert seen.edges == "wall 3,0 3,2;wall 3.2,2 3.2,3"


@pytest.mark.parametrize(
    ("walls", "door", "plain"),
    [
        ("wall 3,0 3,1;wall 3,2 3,5", "3,1 3,2", "wall 3,0 3,5"),
        ("wall 0,0 1,0.33;wall 2,0.67 6,2", "1,0.33 2,0.67", "wall 0,0 6,2"),
    ],
)
def test_a_secret_door_cannot_be_told_from_plain_wall(walls, door, plain):
    secret, solid = Battlefield(edges=walls, doors=f"secret {door}"), Battlefield(edges=plain)
    assert fog.players_ground(secret) == solid
    assert known(secret, (0, 0), (2, 3)) == known(solid, (0, 0), (2, 3))


@each_seed
def test_the_players_walls_bar_the_same_straight_steps_as_the_real_ones(seed):
    field = random_map(Random(seed))
    seen = known(field, (1, 2), (6, 5))
    for cell in filter(seen.is_open, CELLS):
        for near in (
            each for each in neighbours(cell) if each in seen.fog.seen and (each[0] == cell[0] or each[1] == cell[1])
        ):
            assert seen.can_step(cell, near) == field.can_step(cell, near)


def test_what_was_seen_stays_dim_until_the_gm_covers_it():
    field = fog.with_fog(Battlefield(), "sight", 1)
    field = fog.looked_at(fog.looked_at(field, [Spot((1, 1))]), [Spot((9, 9))])
    assert ((1, 1) in field.fog.seen, fog.is_in_view(field, Spot((1, 1))), len(field.fog.seen)) == (True, False, 18)
    assert MAPS.load(MAPS.dump(field)) == field
    assert str(fog.covered(field, CellSet.rectangle((0, 0), (9, 9))).fog.seen) == "10-10,8 10-10,9 8-10,10"


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ({"edges": "wall 1,1"}, "“wall 1,1” should be a kind and two different points"),
        ({"edges": "wall 1,1 1,1"}, "two different points"),
        ({"edges": "locked 1,1 1,2"}, "should begin with one of: wall, window"),
        ({"doors": "open 1,1 1,2;closed 1,2 1,1"}, "Two doors have the same ends"),
        ({"edges": "wall 1,1 1,2;" * MAX_SEGMENTS}, "at most 10000 wall segments"),
        ({"edges": ";".join(["wall 0,0 150,1"] * 400)}, "at most 50000 cells long"),
        ({"fog": {"seen": "5-2,0"}}, "should be a run of cells"),
    ],
)
def test_a_malformed_map_is_refused_with_the_cause(given, words):
    with pytest.raises(ValidationError, match=words):
        MAPS.read(given)


def test_a_step_does_not_store_the_walls_again():
    edges = random_segments(Random(1), 120, 120, ["wall"], 2000)
    first, second, third = (
        packing.as_text({"round": number, "map": {"edges": walls}}, {})
        for number, walls in enumerate([edges, edges, edges + ";wall 0,0 0,1"])
    )
    _packed, base = packing.pack("first", first, None)
    packed, its_base = packing.pack("second", second, base)
    assert (its_base, packing.unpack(packed, base.text), len(packed) < 60) == (base, second, True)
    packed, its_base = packing.pack("third", third, base)
    assert packing.unpack(packed, b"" if its_base.version == "third" else base.text) == third


def test_areas_are_round_widen_or_run_straight_and_stop_at_walls():
    field = Battlefield()
    assert str(area(field, "circle", (5, 5), (7, 5))) == "5-5,3 4-6,4 3-7,5 4-6,6 5-5,7"
    assert str(area(field, "cone", (5, 5), (9, 5))) == "9-9,3 7-9,4 6-9,5 7-9,6 9-9,7"
    assert list(area(field, "line", (5, 5), (8, 8))) == [(6, 6), (7, 7), (8, 8)]
    line = area(replace(field, edges="wall 8,0 8,9"), "line", (5, 5), (12, 5))
    assert tokens_under(line, [Spot((7, 4), 2), Spot((7, 4)), Spot((9, 5))]) == [Spot((7, 4), 2)]


def test_distance_is_between_the_nearest_cells_and_in_each_games_units():
    assert [gap(Spot((2, 2), 3), Spot(at, 2)) for at in [(5, 3), (0, 0), (7, 9), (3, 3)]] == [1, 1, 5, 0]
    assert [str(engine_of(game).length(3)) for game in ("la-rochelle", "old-world")] == ["cells: 3", "yards: 6"]


def test_newcomers_stand_in_the_rooms_and_not_in_the_rock_between():
    room = MAPS.read({"width": 20, "height": 20, "edges": "wall 0,3 3,3;wall 3,0 3,3"})
    cells = ranks_for(room, [(0, 0)], "foes", 9, hidden=False)
    assert {*cells[:8], (0, 0)} == set(product(range(3), repeat=2))
