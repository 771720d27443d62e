"""Riding, and what happens to horses."""

import pytest

from tests.support.la_rochelle.rules import HIT, MISS, PASS, Table, foe, player, refused, unit

FAR_OFF = foe(at=(39, 29))


def rider(ground=None, others=(FAR_OFF,), **anne):
    return Table(player(**{"horse": {}, "riding": 3} | anne), *others, map=ground or {})


def bolting(**details):
    table = rider(**details)
    table.gm("bolt", fighter="anne")
    return table


@pytest.mark.parametrize(("riding", "speed"), [(0, 6), (1, 9), (2, 10), (3, 10)])
def test_armour_and_barding_slow_a_horse_and_then_riding_caps_it(riding, speed):
    table = rider(riding=riding, armour=3, horse={"armour": 2})
    with refused("no way there"):
        table.step("anne", (6 + speed, 5))
    table.step("anne", (5 + speed, 5))
    assert table.speed("anne") == speed


def test_riding_nought_moves_with_a_warning():
    table = rider(riding=0)
    table.step("anne", (8, 5))
    assert table.log == ["anne has Riding 0: the horse may pick its own way.", "anne steps to I6. cells: 3"]


def test_wounded_legs_do_not_slow_a_rider():
    assert rider(leg_wounds=2).speed("anne") == 15


def test_a_horse_has_its_own_health_and_barding():
    table = Table(player(weapon="halberd"), foe(weapon="axe", armour=3, horse={"armour": 1}))
    table.lunge("anne", "bert", HIT, zone="horse")
    assert (table["bert"].horse.health, table["bert"].health) == (4, 8)


@pytest.mark.parametrize(("face", "answer", "annes_health"), [(HIT, "weapon_block", 8), (MISS, "counter", 5)])
def test_a_rider_may_answer_a_blow_at_his_horse(face, answer, annes_health):
    table = Table(player(), foe(horse={}))
    table.lunge("anne", "bert", face, zone="horse")
    table.do("bert", answer, PASS, against="anne")
    assert (table["bert"].horse.health, table["anne"].health) == (7, annes_health)


@pytest.mark.parametrize("health", [3, 2])
def test_when_a_horse_drops_its_rider_stands_there_unhurt(health):
    table = Table(player(), player("carl", (5, 6)), foe(weapon="axe", riding=3, horse={"health": health}))
    table.lunge("anne", "bert", HIT, zone="horse")
    assert (table["bert"].mount, table["bert"].at, table["bert"].health, table.speed("bert")) == (None, (6, 5), 8, 6)
    table.lunge("carl", "bert", MISS, zone="head")
    assert table.chance == 50


def test_dismounting_takes_the_lunge_and_the_horse_stays_where_it_was_left():
    table = rider()
    table.do("anne", "dismount")
    assert (table["anne"].lunged, table.speed("anne")) == (True, 6)
    table.end_turn("anne", "bert")
    table.step("anne", (8, 5))
    assert table["anne"].horse_at == (5, 5)


def test_mounting_takes_the_lunge_and_a_horse_within_one_cell():
    table = rider(on_foot=True, horse_at=(8, 5))
    with refused("The horse is too far away"):
        table.do("anne", "mount")
    table.step("anne", (7, 5))
    table.do("anne", "mount")
    assert (table["anne"].lunged, table["anne"].horse_at, table.speed("anne")) == (True, None, 15)


@pytest.mark.parametrize(
    ("anne", "do", "reason"),
    [
        ({}, "mount", "already in the saddle"),
        ({"horse": None}, "mount", "has no horse standing"),
        ({"horse": {"health": 0}}, "mount", "has no horse standing"),
        ({"on_foot": True}, "dismount", "is on foot"),
        ({}, "master_horse", "not on a bolting horse"),
    ],
)
def test_a_riders_deeds_need_the_right_horse(anne, do, reason):
    with refused(reason):
        rider(**anne).do("anne", do)


def test_a_riderless_horse_is_struck_where_it_stands_and_nobody_answers_for_it():
    table = Table(player(), foe(at=(20, 5), horse={}, on_foot=True, horse_at=(6, 5)))
    table.lunge("anne", "bert", HIT, zone="horse")
    assert (table.chance, table["bert"].horse.health) == (90, 4)


def test_a_miss_at_a_riderless_horse_is_not_countered():
    table = Table(player(), foe(horse={}, on_foot=True))
    table.lunge("anne", "bert", MISS, zone="horse")
    with refused("Only its rider can answer"):
        table.do("bert", "counter", HIT, against="anne")


def across(kind, *columns):
    return {kind: [(x, y) for x in columns for y in range(30)]}


@pytest.mark.parametrize("kind", ["ditches", "palisades"])
def test_riding_three_leaps_one_cell_of_ditch_or_palisade(kind):
    table = rider(across(kind, 6))
    table.step("anne", (7, 5))
    assert table.log == ["anne steps to H6. cells: 2, a leap"]


@pytest.mark.parametrize(
    ("ground", "anne"),
    [
        (across("ditches", 6), {"riding": 2}),
        (across("ditches", 6), {"on_foot": True}),
        (across("ditches", 6, 7), {}),
        (across("walls", 6), {}),
    ],
)
def test_nobody_else_leaps_and_nothing_else_is_leapt(ground, anne):
    with refused("no way there"):
        rider(ground, **anne).step("anne", (8, 5))


def test_a_bolting_horse_gallops_straight_on_when_the_turn_ends_whatever_his_riding():
    table = bolting(riding=0, armour=1)
    table.end_turn("anne")
    assert (table["anne"].at, table["anne"].moved, table["anne"].bolting) == ((19, 5), 14, True)


@pytest.mark.parametrize(
    ("obstacle", "end"),
    [
        ({"ground": {"walls": [(9, 5)]}}, (8, 5)),
        ({"ground": {"ditches": [(9, 5)]}}, (8, 5)),
        ({"ground": {"rough": [(9, 5)]}}, (19, 5)),
        ({"others": [foe(at=(9, 5))]}, (8, 5)),
        ({"others": [player("carl", (20, 5))]}, (19, 5)),
        ({"facing": "n"}, (5, 0)),
    ],
)
def test_a_bolting_horse_stops_at_what_is_in_its_way(obstacle, end):
    table = bolting(**obstacle)
    table.end_turn("anne")
    assert table["anne"].at == end


@pytest.mark.parametrize(
    ("do", "details"), [("step", {"to": (4, 5)}), ("lunge", {"target": "bert"}), ("change_weapon", {})]
)
def test_on_a_bolting_horse_he_cannot_steer_or_fight(do, details):
    with refused("the horse is bolting"):
        bolting(spare="axe").do("anne", do, **details)


def test_riding_three_masters_a_bolting_horse_doing_nothing_else():
    with refused("It takes Riding 3"):
        bolting(riding=2).do("anne", "master_horse")
    table = bolting()
    table.do("anne", "master_horse")
    assert (table["anne"].bolting, table["anne"].stepped, table["anne"].lunged) == (False, True, True)


def test_he_can_jump_off_a_bolting_horse():
    table = bolting(riding=0)
    table.do("anne", "dismount")
    table.end_turn("anne")
    assert (table["anne"].at, table["anne"].bolting) == ((5, 5), False)


def test_the_gm_can_calm_a_horse():
    table = bolting()
    table.gm("calm", fighter="anne")
    table.end_turn("anne")
    assert table["anne"].at == (5, 5)


def test_only_a_ridden_horse_bolts():
    with refused("is on foot"):
        bolting(on_foot=True)


def test_a_bolting_horse_takes_its_rider_out_of_his_unit():
    table = Table(player(horse={}), player("carl", (5, 6)), FAR_OFF, units=[unit("troop", "anne", "carl")])
    table.gm("bolt", fighter="anne")
    assert table.fight.units[0].members == ("carl",)
