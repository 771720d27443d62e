from dataclasses import replace

import pytest

from economy.old_world.rules.burden import load_limit
from economy.rules.kit import Thing
from economy.rules.load import Load
from economy.rules.packing import pack_dropped
from tests.support.old_world.kits import HUMAN, burden, kit_with, put, wearing


def weight(kit):
    return burden(kit).load.weight


def test_a_human_carries_ten_times_his_strength_and_a_dwarf_twenty():
    assert (load_limit(33), load_limit(30), load_limit(30, dwarf=True)) == (330, 300, 600)


@pytest.mark.parametrize(
    ("overload", "movements"),
    [("full", [4, 4, 4, 3, 2, 0]), ("started", [4, 3, 3, 3, 2, 0]), ("off", [4, 4, 4, 4, 4, 4])],
)
def test_each_fifty_over_the_limit_costs_a_point_down_to_nought(overload, movements):
    assert [Load(each, 300, 4, overload).movement for each in (300, 301, 349, 350, 400, 5000)] == movements


@pytest.mark.parametrize("overload", ["full", "started"])
def test_what_he_is_told_to_shed_or_has_room_for_is_exact(overload):
    for load in (Load(each, 300, 4, overload) for each in range(280, 620)):

        def after(more, load=load):
            return replace(load, weight=load.weight + more).movement

        if load.lost:
            assert (after(-load.shed_for_one), after(1 - load.shed_for_one)) == (load.movement + 1, load.movement)
            assert (after(-load.shed_for_all), after(1 - load.shed_for_all)) == (4, 3)
        if load.movement:
            assert (after(load.to_spare), after(load.to_spare + 1)) == (load.movement, load.movement - 1)


def test_a_hundred_coins_of_any_metal_weigh_ten_and_all_are_rounded_down_together():
    assert [weight(kit_with(**coins)) for coins in ({"gold": 100}, {"bronze": 100}, {"gold": 9})] == [10, 10, 0]
    assert weight(put(kit_with("purse", gold=5, silver=5), "gold", "purse")) == 1 + 1


def test_coins_in_a_pouch_weigh_on_top_unless_the_house_rule_says_not():
    pouches = [put(kit_with("pouch", gold=400, pouch_weight=rule), "gold", "pouch") for rule in ("empty", "full")]
    assert list(map(weight, pouches)) == [42, 2]


def test_a_thing_in_a_sack_in_a_backpack_counts_once_and_fills_both():
    kit = put(put(kit_with("backpack", "sack", "keg-of-beer"), "keg-of-beer", "sack"), "sack", "backpack")
    assert (weight(kit), [kit.fill(each) for each in kit.things[:2]]) == (20 + 7 + 30, [37, 30])


def test_what_is_on_a_mule_or_on_the_ground_is_not_on_him():
    kit = put(kit_with("mule", "tent", "backpack", "blanket"), "tent", "mule")
    (mule,) = burden(kit).steeds
    assert (weight(kit), mule.load.weight, mule.load.limit, mule.load.movement) == (30, 20, 38 * 30, 6)
    assert weight(pack_dropped(put(kit, "blanket", "backpack"))) == 0


def test_a_rider_counts_500_and_his_load():
    kit = put(
        put(kit_with("riding-horse", "saddle", "hand-weapon"), "saddle", "riding-horse"), "riding-horse", "ridden"
    )
    assert burden(kit).ridden.load.weight == 500 + 50 + 50


def test_a_sturdy_mans_armour_weighs_nothing_only_while_he_wears_it():
    sturdy = replace(HUMAN, sturdy=True)
    assert [burden(kit, sturdy).load.weight for kit in (wearing("mail-shirt"), kit_with("mail-shirt"))] == [0, 60]


def test_a_good_weapon_is_a_tenth_lighter_and_a_full_skin_weighs_thirty():
    things = Thing(key="hand-weapon", craft="good"), Thing(key="water-skin", full=True), Thing(key="water-skin")
    assert [weight(kit_with(thing)) for thing in things] == [45, 30, 1]
