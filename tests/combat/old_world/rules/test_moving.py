from itertools import product
from random import Random

import pytest

from combat.old_world.rules.routes import Ground, reachable
from combat.rules.battlefield import distance, neighbours
from tests.support.la_rochelle.rules import refused
from tests.support.old_world.rules import DODGE, FAIL, HIT, MISS, PASS, Table, duel, foe, player

FAR = {"at": (35, 25)}
ACROBAT = {"skills": {"performer-acrobat": 0}, "fel": 50}
RIDER = {"mount": {}, "mounted": True}


def column(x):
    return [(x, y) for y in range(30)]


@pytest.mark.parametrize(
    ("pace", "cells", "left"), [("move", 4, 1), ("disengage", 4, 0), ("run", 12, 0), ("jump", 2, 0)]
)
def test_each_pace_has_its_reach_and_its_cost(pace, cells, left):
    table = duel({}, FAR)
    with refused("acrobat" if pace == "jump" else "no way there"):
        table.anne(pace, to=(6 + cells, 5))
    assert (table.anne(pace, to=(5 + cells, 5))["anne"].at, table["anne"].halves) == ((5 + cells, 5), left)


@pytest.mark.parametrize("pace", ["move", "disengage"])
def test_rough_ground_costs_two_a_cell(pace):
    table = duel({}, FAR, map={"rough": column(6) + column(7) + column(8)})
    assert max(x for x, _y in reachable(table.fight, table["anne"], pace)) == 7


def test_a_runner_goes_round_rough_ground_and_never_over_it():
    assert duel({}, FAR, map={"rough": [(6, 5)]}).anne("run", to=(7, 5))["anne"].at == (7, 5)
    with refused("no way there"):
        duel({}, FAR, map={"rough": column(6)}).anne("run", to=(7, 5))
    with refused("over rough ground"):
        duel({}, FAR, map={"rough": [(6, 5)]}).anne("run", path=[(6, 5), (7, 5)])


def test_allies_and_the_fallen_can_be_passed_but_foes_and_walls_cannot():
    gate = {"walls": [cell for cell in column(6) if cell != (6, 5)]}
    assert duel({}, {"side": "players"}, map=gate).anne("move", to=(7, 5))["anne"].at == (7, 5)
    assert duel({}, {"dead": True}, map=gate).anne("move", to=(6, 5))["anne"].at == (6, 5)
    with refused("no way there"):
        duel(map=gate).anne("move", to=(7, 5))
    with refused("taken"):
        duel({}, {"side": "players"}).anne("move", to=(6, 5))


@pytest.mark.parametrize(
    ("arguments", "why"),
    [
        ({"path": [(5, 7)]}, "broken"),
        ({"path": [(5, 6)], "to": (5, 7)}, "does not end"),
        ({"path": [(5, y) for y in range(6, 11)]}, "no way there"),
        ({"to": (5, 5)}, "another cell"),
        ({"to": (-1, 5)}, "off the map"),
        ({}, "another cell"),
    ],
)
def test_a_faulty_move_is_refused(arguments, why):
    with refused(why):
        duel({}, FAR).anne("move", **arguments)


def test_the_prone_stand_before_they_move():
    table = duel({"prone": True}, FAR)
    with refused("must stand first"):
        table.anne("move", to=(6, 5))
    assert table.anne("stand").anne("move", to=(6, 5))["anne"].halves == 0
    with refused("not prone"):
        duel().anne("stand")


def test_nobody_moves_with_no_movement_and_the_shambling_never_run():
    with refused("no Movement"):
        duel({"movement": 0}).anne("jump", to=(4, 5))
    with refused("cannot run"):
        duel({"traits": ["shambling"]}).anne("run", to=(4, 5))


def test_leaving_a_foe_draws_a_free_attack_that_is_not_his_action():
    table = duel().anne("move", HIT, 4, to=(2, 5))
    assert (table.lost("anne"), table["anne"].at, table["bert"].attacked) == (4, (2, 5), False)


def test_disengaging_or_staying_next_to_him_draws_none():
    assert duel().anne("disengage", to=(2, 5)).chances == []
    assert duel().anne("move", to=(7, 5)).chances == []


def test_a_foe_strikes_once_a_move_before_the_mover_leaves_the_last_cell_next_to_him():
    table = duel({"off_hand": "shield"}).anne("move", HIT, path=[(4, 5), (5, 6), (6, 6), (6, 7)])
    assert (table["anne"].at, table.asks) == ((6, 6), ("anne", "defend"))
    assert table.anne("parry", PASS)["anne"].at == (6, 7)


def test_he_strikes_again_on_a_second_move():
    table = duel().anne("move", MISS, to=(4, 5)).anne("move", MISS, path=[(5, 5), (4, 4)])
    assert table.chances == [40]


def test_several_foes_strike_in_the_order_of_initiative():
    table = duel({}, {}, foe("carl", (6, 6), initiative=45, ws=20)).anne("move", MISS, MISS, to=(3, 5))
    assert table.chances == [30, 50]


@pytest.mark.parametrize(
    "bert", [{"weapon": "bow"}, {"attacks": 0}, *({"effects": [{"kind": kind}]} for kind in ("stunned", "afraid"))]
)
def test_one_who_cannot_strike_takes_no_free_attack(bert):
    assert duel({}, bert).anne("move", to=(2, 5)).chances == []


def test_the_unarmed_take_free_attacks_and_so_does_a_sword_beside_a_pistol():
    assert duel({}, {"weapon": None}).anne("move", MISS, to=(2, 5)).chances == [40]
    assert duel({}, {"weapon": "pistol", "off_hand": "hand-weapon"}).anne("move", MISS, to=(2, 5)).chances == [20]


def test_a_move_ends_where_the_mover_is_felled_and_the_turn_passes():
    table = duel({"wounds": 0}).anne("move", HIT, 9, 1, to=(2, 5))
    assert (table["anne"].state, table["anne"].at, table.up) == ("dead", (5, 5), ["bert"])


def test_one_knocked_down_while_passing_an_ally_lies_in_a_cell_of_his_own():
    table = duel({"wounds": 0}, {}, player("cara", (5, 6), initiative=1))
    table.anne("move", HIT, 1, 5, path=[(5, 6), (4, 7)])
    assert table["anne"].prone
    assert distance(table["anne"].at, (5, 6)) == 1


def test_of_two_equally_cheap_ways_he_takes_the_one_with_fewer_free_attacks():
    assert duel({}, {"at": (7, 4)}).anne("move", to=(9, 5)).chances == []


def test_he_takes_the_cheapest_way_even_past_a_foe():
    assert duel({"movement": 9}, {"at": (7, 6)}).anne("move", MISS, to=(9, 9)).chances == [40]


@pytest.mark.parametrize("seed", range(15))
def test_no_way_is_cheaper_or_as_cheap_and_safer_than_the_one_found(seed):
    random = Random(seed)
    cells = random.sample([cell for cell in product(range(7), repeat=2) if cell != (3, 3)], 16)
    foes = (foe(f"f{n}", cell) for n, cell in enumerate(cells[:4]))
    table = Table(player(at=(3, 3)), *foes, map={"width": 7, "height": 7, "walls": cells[4:9], "rough": cells[9:]})
    ground, best, paths = Ground(table.fight, table["anne"], "move"), {}, [()]
    for path in paths:
        for cell in filter(ground.can_enter, neighbours(path[-1] if path else (3, 3))):
            way = ground.way_over((*path, cell))
            if way.cost <= 4 and cell != (3, 3):
                paths.append(way.cells)
                best[cell] = min(best.get(cell, (9, 9)), (way.cost, len(way.threats)))
    found = reachable(table.fight, table["anne"], "move")
    assert {cell: (way.cost, len(way.threats)) for cell, way in found.items()} == best
    assert {cell: ground.way_to(cell) for cell in found} == found


def test_a_runner_is_easy_to_strike_cannot_parry_and_may_dodge():
    table = duel({"off_hand": "shield", "skills": DODGE, "fortune": 1}).anne("run", HIT, to=(0, 5))
    assert table.chances == [60]
    with refused("cannot parry"):
        table.anne("parry", PASS, fortune=True)
    assert table.anne("dodge", PASS)["anne"].at == (0, 5)


def test_a_runner_is_hard_to_shoot_until_his_next_turn():
    table = duel({}, {"weapon": "bow", "at": (15, 5)}).anne("run", to=(6, 5)).end_turn()
    assert table.chance("bert") == 20
    assert table.next_round().end_turn().chance("bert") == 40


def test_a_charge_covers_twice_his_movement_and_adds_ten():
    table = duel({}, {"at": (14, 5)}).attack(MISS, do="charge", to=(13, 5))
    assert (table.chances, table["anne"].at, table["anne"].halves) == ([50], (13, 5), 0)
    with refused("no way there"):
        duel({}, {"at": (15, 5)}).attack(MISS, do="charge", to=(14, 5))


def test_a_charge_needs_two_cells_and_ends_next_to_its_target():
    assert duel({}, {"at": (7, 5)}).attack(MISS, do="charge")["anne"].at == (6, 5)
    with refused("too near"):
        duel().attack(MISS, do="charge", to=(6, 6))
    with refused("ends next to"):
        duel({}, {"at": (9, 5)}).attack(MISS, do="charge", to=(7, 5))


def test_walls_and_foes_block_a_charge_and_allies_do_not():
    def charge(*others, **more):
        return duel({}, {"at": (10, 5)}, *others, **more).attack(MISS, do="charge", to=(9, 5))

    assert charge(player("cara", (7, 5), initiative=1))["anne"].at == (9, 5)
    with refused("straight line"):
        charge(foe("carl", (7, 5)))
    with refused("straight line"):
        charge(map={"walls": [(7, 5)]})
    with refused("no way there"):
        duel({}, {"at": (14, 5)}, map={"rough": [(7, 5)]}).attack(MISS, do="charge", to=(13, 5))


def test_a_charge_draws_free_attacks_before_its_blow():
    table = duel({}, {"at": (10, 5)}, foe("carl", (7, 6), ws=25)).attack(MISS, MISS, do="charge", to=(9, 5))
    assert table.chances == [25, 50]


def test_a_charger_felled_on_the_way_strikes_no_blow():
    table = duel({"wounds": 0}, {"at": (10, 5)}, foe("carl", (7, 6))).attack(HIT, 9, 1, do="charge", to=(9, 5))
    assert (table.chances, table["anne"].at) == ([40], (8, 5))


def test_a_jump_clears_a_ditch_but_no_wall_or_foe():
    assert duel({}, FAR, map={"ditches": column(6)}).anne("jump", to=(7, 5))["anne"].at == (7, 5)
    with refused("over a wall or a foe"):
        duel({}, FAR, map={"walls": column(6)}).anne("jump", to=(7, 5))
    with refused("over a wall or a foe"):
        duel().anne("jump", to=(7, 5))


def test_jumping_away_draws_a_free_attack():
    assert duel().anne("jump", MISS, to=(3, 5)).chances == [40]


@pytest.mark.parametrize(("face", "lands"), [(51, 7), (50, 8), (31, 8), (30, 9), (10, 10)])
def test_an_acrobat_clears_two_cells_and_one_more_for_every_two_degrees(face, lands):
    assert duel(ACROBAT, FAR).anne("jump", face, to=(10, 5))["anne"].at == (lands, 5)


def test_an_acrobat_who_cannot_clear_the_ditch_stays_on_his_side():
    table = duel(ACROBAT, FAR, map={"ditches": column(6) + column(7)}).anne("jump", FAIL, to=(8, 5))
    assert table["anne"].at == (5, 5)


def test_load_hinders_an_acrobat():
    assert duel(ACROBAT | {"overload": 2}, FAR).anne("jump", FAIL, to=(8, 5)).chances == [30]


def test_a_swashbuckler_jumps_in_a_half_action_and_a_yard_further():
    table = duel(ACROBAT | {"talents": ["swashbuckler"]}, FAR).anne("jump", 40, to=(9, 5))
    assert (table["anne"].at, table["anne"].halves) == ((9, 5), 1)


def test_mounting_and_dismounting_take_a_half_and_a_rider_has_his_mounts_movement():
    table = duel({"mount": {}}, FAR).anne("mount").anne("move", to=(13, 5))
    assert (table["anne"].halves, table.next_round().anne("dismount")["anne"].speed) == (0, 4)
    with refused("no mount"):
        duel().anne("mount")
    with refused("already in the saddle"):
        duel(RIDER).anne("mount")


def test_a_failed_ride_test_wastes_the_move_and_is_asked_once():
    table = duel(RIDER, FAR).gm("call_ride", "anne", modifier=10).anne("move", FAIL, to=(9, 5))
    assert (table.chances, table["anne"].at, table["anne"].halves) == ([25], (5, 5), 1)
    assert table.anne("move", to=(9, 5))["anne"].at == (9, 5)


def test_a_failed_ride_test_wastes_a_charge_and_trick_riding_helps():
    def charge(*faces):
        table = duel(RIDER | {"skills": {"ride": 0}, "talents": ["trick-riding"]}, {"at": (9, 5)})
        return table.gm("call_ride", "anne").attack(*faces, do="charge")

    assert (charge(FAIL).chances, charge(PASS, MISS).chances) == ([40], [40, 50])


@pytest.mark.parametrize(("yards", "damage"), [(1, 3), (3, 3), (4, 5), (12, 9), (24, 17), (25, 20)])
def test_a_fall_hurts_by_its_height_with_toughness_but_no_armour(yards, damage):
    table = duel(RIDER | {"wounds": 30, "armour": 5}).gm("fall", "anne", 2, PASS, yards=yards)
    assert (table.lost("anne"), table["anne"].prone, table["anne"].mounted) == (2 + damage - 3, True, False)


def test_a_ten_on_a_fall_adds_a_die_unless_he_passes_agility():
    assert duel({"wounds": 30}).gm("fall", "anne", 10, PASS, PASS, yards=3).lost("anne") == 10
    assert duel({"wounds": 30}).gm("fall", "anne", 10, FAIL, 6, PASS, yards=3).lost("anne") == 16


def test_one_who_falls_drops_what_he_holds_unless_he_passes_agility():
    assert duel({"off_hand": "shield"}).gm("fall", "anne", 1, FAIL, yards=3)["anne"].held == []


def test_a_jump_down_tests_agility_for_each_three_yards_and_the_rest_is_a_fall():
    table = duel({}, FAR).anne("jump_down", PASS, PASS, yards=6, to=(6, 5), modifier=10)
    assert (table.chances, table.lost("anne"), table["anne"].at, table["anne"].halves) == ([40, 40], 0, (6, 5), 0)
    assert duel().anne("jump_down", PASS, FAIL, 2, PASS, yards=9).lost("anne") == 2 + 5 - 3


def test_with_no_map_everybody_is_in_reach_and_ticks_stand_in_for_the_ground():
    table = duel({"at": None}, {"at": None, "weapon": "bow"}, mapless=True)
    assert (table.chance(), table.chance(do="charge"), table.chance(ticks=["three_to_one"])) == (40, 50, 60)
    assert table.anne("move").log == ["anne moves."]
    assert table.end_turn().chance("bert", ticks=["long_range"]) == 20
    assert table.chance("bert", ticks=["into_melee"]) == 20
