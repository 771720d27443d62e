"""The lunge: zones, reach and what a hit does."""

import pytest

from tests.support.la_rochelle.rules import HIT, MISS, Table, foe, player, refused

HORSE = {"horse": {}}
# The modifier at the same height, on foot against a rider, and riding against a man on foot.
ZONES = {
    "weapon_arm": (-3, -1, -1),
    "body": (0, 0, +1),
    "head": (0, +4, -3),
    "off_arm": (+1, +2, -1),
    "legs": (+1, -3, +3),
}


def chance_at(zone, attacker, target):
    table = Table(player(**attacker), foe(**target))
    table.lunge("anne", "bert", MISS, zone=zone)
    return table.chance


def struck(zone, weapon="sword", **target):
    """Bert, after a hit that his axe cannot block."""
    table = Table(player(weapon=weapon), foe(weapon="axe", **target))
    table.lunge("anne", "bert", HIT, zone=zone)
    return table


@pytest.mark.parametrize("zone", ZONES)
def test_each_zone_has_its_modifier_for_each_difference_in_height(zone):
    level, upwards, downwards = (50 - 10 * modifier for modifier in ZONES[zone])
    assert chance_at(zone, {}, {}) == level
    assert chance_at(zone, HORSE, HORSE) == level
    assert chance_at(zone, {}, HORSE) == upwards
    assert chance_at(zone, HORSE, {}) == downwards


@pytest.mark.parametrize("attacker", [{}, HORSE])
def test_a_horse_is_four_easier_to_hit(attacker):
    assert chance_at("horse", attacker, HORSE) == 90


@pytest.mark.parametrize(("zone", "needed"), [("weapon_arm", 8), ("body", 5), ("legs", 4)])
def test_the_needed_roll_hits_and_one_more_misses(zone, needed):
    for face, health in [(needed, 5), (needed + 1, 8)]:
        table = Table(player(), foe(weapon="axe"))
        table.lunge("anne", "bert", face, zone=zone)
        assert (table.chance, table["bert"].health, table.pending("bert")) == (10 * needed, health, 0)


@pytest.mark.parametrize(("melee", "face", "chance", "health"), [(10, 10, 100, 5), (0, 1, 0, 8)])
def test_one_and_ten_are_not_special(melee, face, chance, health):
    table = Table(player(melee=melee), foe(weapon="axe"))
    table.lunge("anne", "bert", face)
    assert (table.chance, table["bert"].health) == (chance, health)


@pytest.mark.parametrize(
    ("weapon", "zone", "armour", "lost"),
    [
        ("sword", "body", 0, 3),
        ("sword", "body", 2, 1),
        ("dagger", "body", 3, 0),
        ("sword", "head", 0, 6),
        ("sword", "head", 3, 3),
        ("fists", "body", 0, 1),
    ],
)
def test_head_damage_doubles_and_then_armour_is_taken_off_but_never_wears(weapon, zone, armour, lost):
    bert = struck(zone, weapon, armour=armour)["bert"]
    assert (bert.health, bert.armour) == (8 - lost, armour)


@pytest.mark.parametrize(("health", "state"), [(4, "up"), (3, "unconscious"), (2, "dead")])
def test_he_is_unconscious_at_exactly_nought_and_dead_below(health, state):
    assert struck("body", health=health)["bert"].state == state


@pytest.mark.parametrize(("armour", "earlier", "chance"), [(0, 0, 40), (0, 1, 30), (3, 0, 50)])
def test_each_hit_that_hurts_the_weapon_arm_makes_his_lunges_one_harder(armour, earlier, chance):
    table = struck("weapon_arm", armour=armour, weapon_arm_wounds=earlier)
    table.end_turn("anne")
    table.lunge("bert", "anne", MISS)
    assert table.chance == chance


@pytest.mark.parametrize(("weapon", "chance"), [("sword", 40), ("halberd", 30)])
def test_only_a_two_handed_weapon_suffers_from_the_worse_arm(weapon, chance):
    assert chance_at("body", {"weapon": weapon, "weapon_arm_wounds": 1, "off_arm_wounds": 2}, {}) == chance


@pytest.mark.parametrize(("armour", "earlier", "speed"), [(0, 0, 3), (1, 0, 2), (0, 1, 1), (0, 2, 1), (3, 0, 3)])
def test_a_hit_that_hurts_the_legs_slows_him(armour, earlier, speed):
    assert struck("legs", armour=armour, leg_wounds=earlier).speed("bert") == speed


@pytest.mark.parametrize(
    ("weapon", "reach"),
    [("sword", 1), ("short-spear", 1), ("boar-spear", 1), ("pitchfork", 1), ("pike", 2), ("greatsword", 2)],
)
def test_a_weapon_reaches_one_cell_and_a_long_one_two_diagonals_included(weapon, reach):
    table = Table(player(weapon=weapon), foe(at=(5 + reach, 5 + reach)), foe("dirk", (6 + reach, 5)))
    with refused("Out of reach"):
        table.lunge("anne", "dirk", HIT)
    table.lunge("anne", "bert", HIT)
    assert table.pending("bert") == 1


@pytest.mark.parametrize("between", [player("carl", (6, 5)), foe("dirk", (6, 5))])
def test_a_long_weapon_strikes_over_anyone(between):
    table = Table(player(weapon="pike"), between, foe(at=(7, 5), weapon="axe"))
    table.lunge("anne", "bert", HIT)
    assert table["bert"].health == 4


def test_a_long_weapon_does_not_strike_through_a_wall():
    with refused("A wall is in the way"):
        Table(player(weapon="pike"), foe(at=(7, 5)), map={"walls": [(6, 5)]}).lunge("anne", "bert", HIT)


def test_the_unconscious_can_be_finished_off():
    table = Table(player(), foe(health=0))
    table.lunge("anne", "bert", HIT)
    assert table["bert"].state == "dead"


@pytest.mark.parametrize(
    ("attacker", "target", "zone", "reason"),
    [
        ({}, {"side": "players"}, "body", "on the same side"),
        ({}, {"health": -1}, "body", "out of the fight"),
        ({}, {"left": "fled"}, "body", "out of the fight"),
        ({}, {"id": "dirk"}, "body", "There is no fighter “bert”"),
        ({}, {}, "horse", "has no horse standing"),
        ({}, HORSE, "horse_head", "Only a shot"),
        ({"weapon": "longbow"}, {}, "body", "Longbow: not a melee weapon"),
    ],
)
def test_a_lunge_needs_a_melee_weapon_and_something_to_strike(attacker, target, zone, reason):
    with refused(reason):
        Table(player(**attacker), foe(**target)).lunge("anne", "bert", HIT, zone=zone)
