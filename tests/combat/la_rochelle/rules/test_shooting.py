"""Bows, crossbows and slings."""

import pytest

from tests.support.la_rochelle.rules import HIT, MISS, PASS, Table, foe, player, refused

NEAR, BEYOND = (15, 5), (16, 5)  # 10 and 11 cells from Anne


def butts(missile="longbow", ground=None, **bert):
    return Table(player(weapon=missile, spare="sword"), foe(**{"at": BEYOND} | bert), map=ground or {})


def chance(table, **details):
    table.shoot("anne", "bert", MISS, **details)
    return table.chance


@pytest.mark.parametrize(("at", "percent"), [((6, 5), 60), (NEAR, 60), ((15, 15), 60), (BEYOND, 50)])
def test_a_shot_within_ten_cells_is_one_easier(at, percent):
    assert chance(butts(at=at)) == percent


@pytest.mark.parametrize(
    ("ticks", "percent"),
    [
        (["above"], 70),
        (["below"], 30),
        (["cover"], 30),
        (["lit"], 60),
        (["far"], 40),
        (["above", "cover", "lit", "far"], 50),
        (["lit", "lit"], 60),
    ],
)
def test_the_ticks_add_up(ticks, percent):
    assert chance(butts(), ticks=ticks) == percent


@pytest.mark.parametrize(
    ("zone", "percent"),
    [("body", 50), ("head", 30), ("weapon_arm", 30), ("off_arm", 30), ("legs", 30), ("horse", 70), ("horse_head", 50)],
)
def test_a_horse_is_large_a_body_part_is_small_and_a_rider_is_neither(zone, percent):
    assert chance(butts(horse={}), zone=zone) == percent


@pytest.mark.parametrize(
    ("ground", "percent"),
    [
        ({"high": [(5, 5)]}, 70),
        ({"low": [BEYOND]}, 70),
        ({"high": [BEYOND]}, 30),
        ({"high": [(5, 5), BEYOND]}, 50),
        ({"cover": [BEYOND]}, 30),
        ({"cover": [(5, 5)]}, 50),
    ],
)
def test_the_ground_presets_height_and_cover(ground, percent):
    assert chance(butts(ground=ground)) == percent


def test_ticks_given_by_hand_replace_those_of_the_ground():
    assert chance(butts(ground={"cover": [BEYOND]}), ticks=[]) == 50


def after_a_ride_of(cells):
    table = Table(foe(at=(35, 5), weapon="axe", horse={}, riding=2), player(weapon="longbow"))
    table.step("bert", (35 - cells, 5))
    table.end_turn("bert")
    return table


@pytest.mark.parametrize(("cells", "percent"), [(3, 50), (4, 40), (7, 40), (8, 30), (12, 20)])
def test_each_full_four_cells_that_the_target_covered_make_it_one_harder(cells, percent):
    assert chance(after_a_ride_of(cells)) == percent


def test_only_the_targets_last_turn_counts():
    table = after_a_ride_of(12)
    table.end_turn("anne", "bert")
    assert chance(table) == 50


def test_a_move_is_remembered_into_the_next_round():
    table = butts(at=(30, 5))
    table.end_turn("anne")
    table.step("bert", (26, 5))
    table.end_turn("bert")
    assert chance(table) == 40


def test_a_galloping_horses_head_from_a_wall_is_one_harder_and_takes_double():
    table = after_a_ride_of(12)
    table.shoot("anne", "bert", 4, zone="horse_head", ticks=["above"])
    assert (table.chance, table["bert"].horse.health, table["bert"].health) == (40, 3, 8)


def test_a_shooter_uses_his_worse_arm():
    table = butts()
    table.override("anne", weapon_arm_wounds=1, off_arm_wounds=2)
    assert chance(table) == 30


@pytest.mark.parametrize(("weapon", "health", "shield"), [("sling", 7, 9.5), ("longbow", 6, 9), ("crossbow", 5, 8.5)])
def test_a_missile_does_its_damage_to_a_man_and_half_to_a_shield(weapon, health, shield):
    bare, shielded = butts(weapon), butts(weapon, off_hand="shield")
    bare.shoot("anne", "bert", HIT)
    shielded.shoot("anne", "bert", HIT)
    shielded.do("bert", "shield_block", PASS, against="anne")
    assert (bare["bert"].health, shielded["bert"].health, shielded["bert"].shield) == (health, 8, shield)


def test_a_blade_does_not_block_a_missile():
    table = butts(off_hand="shield")
    table.shoot("anne", "bert", HIT)
    with refused("Only a shield can block a missile"):
        table.do("bert", "weapon_block", PASS, against="anne")


def test_a_missed_shot_draws_no_counterattack():
    table = butts(at=(6, 5))
    table.shoot("anne", "bert", MISS)
    with refused("A missed shot draws no answer"):
        table.do("bert", "counter", HIT, against="anne")


def test_a_shooter_loses_the_next_response_but_keeps_it_after_reloading():
    table = butts("crossbow", at=(7, 5), weapon="pike")
    table.shoot("anne", "bert", MISS)
    table.end_turn("anne")
    table.lunge("bert", "anne", MISS)
    table.end_turn("bert")
    with refused("no response left"):
        table.do("anne", "close_in", against="bert", to=(6, 5))
    table.do("anne", "reload")
    table.end_turn("anne")
    table.lunge("bert", "anne", MISS)
    table.do("anne", "close_in", against="bert", to=(6, 5))
    assert table["anne"].at == (6, 5)


def test_a_crossbow_starts_loaded_and_takes_a_whole_lunge_to_reload():
    table = butts("crossbow")
    table.shoot("anne", "bert", MISS)
    table.end_turn("anne", "bert")
    with refused("must be reloaded first"):
        table.shoot("anne", "bert", HIT)
    table.do("anne", "reload")
    with refused("already used this turn’s lunge"):
        table.shoot("anne", "bert", HIT)
    table.end_turn("anne", "bert")
    assert chance(table) == 50


def test_a_crossbow_stays_empty_while_he_holds_another_weapon():
    table = butts("crossbow")
    table.shoot("anne", "bert", MISS)
    for _ in range(2):
        table.end_turn("anne", "bert")
        table.do("anne", "change_weapon")
    assert (table["anne"].weapon, table["anne"].loaded) == ("crossbow", False)


def test_a_bow_shoots_every_turn_and_never_runs_out():
    table = butts(health=99)
    for _ in range(30):
        table.shoot("anne", "bert", HIT)
        table.end_turn("anne", "bert")
    assert table["bert"].health == 39


@pytest.mark.parametrize("weapon", ["crossbow", "longbow", "sword"])
def test_only_an_empty_weapon_is_reloaded(weapon):
    with refused("needs no reloading"):
        butts(weapon).do("anne", "reload")


def test_a_sword_does_not_shoot():
    with refused("Sword: does not shoot"):
        chance(butts("sword"))


def test_only_walls_block_a_shot():
    crowd = [player(weapon="longbow"), player("carl", (6, 5)), foe("dirk", (7, 5)), foe(at=BEYOND)]
    assert chance(Table(*crowd, map={"palisades": [(8, 5)], "ditches": [(9, 5)], "rough": [(10, 5)]})) == 50
    with refused("A wall is in the way"):
        chance(butts(ground={"walls": [(8, 5)]}))


def test_the_gm_can_add_a_musket():
    musket = {"name": "Musket", "damage": 5, "kind": "piercing", "missile": True, "reloads": True}
    table = Table(player(weapon="musket"), foe(at=BEYOND), weapons={"musket": musket})
    table.shoot("anne", "bert", HIT)
    assert (table["bert"].health, table["anne"].loaded) == (3, False)
