"""Blocks, counterattacks and closing in."""

import pytest

from tests.support.la_rochelle.rules import FAIL, HIT, MISS, PASS, Table, foe, player, refused, unit

SHIELD = {"off_hand": "shield"}


def attacked(face, zone="body", by="sword", settings=None, **bert):
    """Anne has lunged at Bert, and it is his turn."""
    table = Table(player(weapon=by), foe(**bert), settings=settings or {})
    table.lunge("anne", "bert", face, zone=zone)
    table.end_turn("anne")
    return table


def answer(table, do, *faces, **details):
    table.do("bert", do, *faces, against="anne", **details)
    return table


@pytest.mark.parametrize(
    ("block", "zone", "chance"),
    [
        ("shield_block", "body", 70),
        ("shield_block", "head", 90),
        ("weapon_block", "body", 50),
        ("weapon_block", "head", 70),
    ],
)
def test_a_shield_is_two_easier_than_a_blade_and_the_head_two_easier_to_guard(block, zone, chance):
    table = answer(attacked(HIT, zone, **SHIELD), block, chance // 10)
    assert (table.chance, table["bert"].health, table.pending("bert")) == (chance, 8, 0)


@pytest.mark.parametrize("block", ["shield_block", "weapon_block"])
def test_a_failed_block_changes_nothing_about_the_blow(block):
    bert = answer(attacked(HIT, **SHIELD), block, FAIL)["bert"]
    assert (bert.health, bert.shield, bert.response) == (5, 10, False)


@pytest.mark.parametrize(
    ("weapon", "left"),
    [("sword", 7), ("dagger", 9), ("axe", 6), ("mace", 6), ("battle-axe", 4), ("war-pick", 4), ("halberd", 6)],
)
def test_a_shield_takes_the_damage_times_the_weapons_factor_with_no_doubling_or_armour(weapon, left):
    table = answer(attacked(HIT, "head", by=weapon, armour=2, **SHIELD), "shield_block", PASS)
    assert table["bert"].shield == left


def test_the_blow_that_breaks_a_shield_is_wholly_absorbed():
    bert = answer(attacked(HIT, by="greatsword", shield=1, **SHIELD), "shield_block", PASS)["bert"]
    assert (bert.health, bert.shield) == (8, 0)


@pytest.mark.parametrize(
    ("kit", "waits"),
    [
        ({"weapon": "sword"}, True),
        ({"weapon": "dagger"}, True),
        ({"weapon": "knife"}, True),
        ({"weapon": "axe", "off_hand": "dagger"}, True),
        ({"weapon": "axe", "off_hand": "knife"}, True),
        ({"weapon": "axe", "off_hand": "shield"}, True),
        ({"weapon": "axe"}, False),
        ({"weapon": "fists"}, False),
        ({"weapon": "sickle"}, False),
        ({"weapon": "greatsword"}, False),
        ({"weapon": "axe", "off_hand": "sword"}, False),
        ({"weapon": "axe", "off_hand": "shield", "shield": 0}, False),
        ({"weapon": "pike", "off_hand": "shield"}, False),
        ({"weapon": "longbow", "off_hand": "dagger"}, False),
    ],
)
def test_a_hit_lands_at_once_unless_he_holds_something_that_blocks(kit, waits):
    table = attacked(HIT, **kit)
    assert (table.pending("bert"), table["bert"].health) == ((1, 8) if waits else (0, 5))


@pytest.mark.parametrize(
    ("kit", "block", "reason"),
    [
        ({}, "shield_block", "has no shield in hand"),
        (SHIELD | {"shield": 0}, "shield_block", "The shield is broken"),
        (SHIELD | {"weapon": "axe"}, "weapon_block", "holds no weapon that can block"),
    ],
)
def test_a_block_needs_the_thing_to_block_with(kit, block, reason):
    with refused(reason):
        answer(attacked(HIT, **kit), block, PASS)


@pytest.mark.parametrize(
    ("kit", "block", "weapon_arm", "off_arm", "chance"),
    [
        (SHIELD, "shield_block", 2, 1, 60),
        (SHIELD, "weapon_block", 2, 1, 30),
        ({"weapon": "axe", "off_hand": "dagger"}, "weapon_block", 0, 2, 30),
        ({"off_hand": "dagger"}, "weapon_block", 2, 1, 40),
        ({"off_hand": "dagger"}, "weapon_block", 0, 1, 50),
    ],
)
def test_a_block_suffers_from_the_arm_that_makes_it_and_he_uses_the_better(kit, block, weapon_arm, off_arm, chance):
    table = attacked(HIT, weapon_arm_wounds=weapon_arm, off_arm_wounds=off_arm, **kit)
    assert answer(table, block, PASS).chance == chance


def test_a_hit_cannot_be_countered_and_a_miss_cannot_be_blocked():
    with refused("No miss from that attacker"):
        answer(attacked(HIT), "counter", HIT)
    with refused("No hit from that attacker"):
        answer(attacked(MISS), "weapon_block", PASS)


def beset():
    return Table(player(), player("carl", (5, 6), weapon="axe"), player("dora", (5, 4)), foe(**SHIELD))


def test_he_picks_which_hit_to_block_and_the_others_land_in_the_order_made():
    table = beset()
    table.lunge("carl", "bert", HIT, zone="legs")
    table.lunge("anne", "bert", HIT)
    table.lunge("dora", "bert", HIT, zone="off_arm")
    answer(table, "shield_block", PASS)
    assert [event.facts["zone"] for event in table.events if event.kind == "wound"] == ["legs", "off_arm"]
    assert (table["bert"].health, table["bert"].shield, table.pending("bert")) == (3, 7, 0)


def test_once_he_has_answered_early_later_hits_land_at_once_and_misses_go_unpunished():
    table = beset()
    table.lunge("anne", "bert", HIT)
    answer(table, "shield_block", PASS)
    table.lunge("carl", "bert", HIT)
    table.lunge("dora", "bert", MISS)
    assert table["bert"].health == 6
    with refused("no response left"):
        table.do("bert", "counter", HIT, against="dora")


def test_countering_one_attacker_lets_the_others_hit_land():
    table = beset()
    table.lunge("anne", "bert", MISS)
    table.lunge("carl", "bert", HIT)
    answer(table, "counter", HIT)
    assert (table["anne"].health, table["bert"].health) == (5, 6)


def test_a_counter_lands_at_once_on_the_body_and_leaves_the_lunge():
    table = answer(attacked(MISS, "legs"), "counter", 5)
    assert (table.chance, table["anne"].health, table.pending("anne"), table.speed("anne")) == (50, 5, 0, 6)
    table.lunge("bert", "anne", HIT)
    assert table.pending("anne") == 1


def test_a_failed_counter_cannot_be_countered_in_turn():
    table = answer(attacked(MISS), "counter", MISS)
    assert (table["anne"].health, table["bert"].response) == (8, False)
    with refused("No miss from that attacker"):
        table.do("anne", "counter", HIT, against="bert")


def test_fists_can_counter_and_a_wounded_arm_makes_it_harder():
    table = answer(attacked(MISS, weapon="fists", weapon_arm_wounds=1), "counter", HIT)
    assert (table.chance, table["anne"].health) == (40, 7)


def test_height_does_not_modify_a_counter():
    assert answer(attacked(MISS, horse={}), "counter", HIT).chance == 50


@pytest.mark.parametrize(
    ("situation", "reason"),
    [
        ({"zone": "head"}, "A blow at the head leaves no time"),
        ({"weapon": "longbow"}, "not a melee weapon"),
        ({"by": "pike"}, "Only a long weapon can counter a long weapon"),
        ({"by": "pike", "at": (7, 5), "settings": {"counter_long_when_adjacent": True}}, "Out of reach"),
    ],
)
def test_some_misses_cannot_be_countered(situation, reason):
    with refused(reason):
        answer(attacked(MISS, **situation), "counter", HIT)


def test_an_attacker_who_has_fallen_is_not_countered():
    table = attacked(MISS)
    table.override("anne", health=0)
    with refused("anne is out of the fight"):
        answer(table, "counter", HIT)


def test_a_long_weapon_counters_a_long_weapon_across_a_cell():
    assert answer(attacked(MISS, by="pike", weapon="halberd", at=(7, 5)), "counter", HIT)["anne"].health == 4


def test_a_house_rule_lets_anyone_adjacent_counter_a_long_weapon():
    table = attacked(MISS, by="pike", settings={"counter_long_when_adjacent": True})
    assert answer(table, "counter", HIT)["anne"].health == 5


def test_closing_in_spends_the_response_needs_no_roll_and_is_extra_to_the_step():
    table = answer(attacked(MISS, by="pike", at=(7, 5)), "close_in", to=(6, 5))
    assert (table["bert"].at, table["bert"].response, table.chances) == ((6, 5), False, [])
    table.step("bert", (6, 11))
    assert (table["bert"].at, table["bert"].moved) == ((6, 11), 7)


def test_closing_in_early_adds_nothing_to_the_turn_that_he_has_already_had():
    table = Table(foe(at=(10, 5)), player(weapon="pike"))
    table.step("bert", (7, 5))
    table.end_turn("bert")
    table.lunge("anne", "bert", MISS)
    answer(table, "close_in", to=(6, 5))
    assert table["bert"].moved == 3


@pytest.mark.parametrize(
    ("situation", "to", "reason"),
    [
        ({"zone": "head"}, (6, 5), "A blow at the head leaves no time"),
        ({"weapon": "halberd"}, (6, 5), "a short weapon’s answer to a long one"),
        ({"by": "sword", "at": (6, 5)}, (6, 6), "a short weapon’s answer to a long one"),
        ({"at": (6, 5)}, (6, 6), "already face to face"),
        ({}, (7, 6), "one cell, and nearer"),
        ({}, (5, 6), "one cell, and nearer"),
        ({}, None, "one cell, and nearer"),
    ],
)
def test_closing_in_is_one_cell_towards_a_long_weapon_that_missed(situation, to, reason):
    with refused(reason):
        answer(attacked(MISS, **{"by": "pike", "at": (7, 5)} | situation), "close_in", to=to)


def test_he_cannot_close_in_on_to_somebody():
    table = Table(player(weapon="pike"), player("carl", (6, 5)), foe(at=(7, 5)))
    table.lunge("anne", "bert", MISS)
    with refused("carl stands there"):
        answer(table, "close_in", to=(6, 5))


@pytest.mark.parametrize(("do", "details"), [("counter", {}), ("close_in", {"to": (6, 5)})])
def test_a_member_of_a_unit_neither_counters_nor_closes_in(do, details):
    table = Table(player(weapon="pike"), foe(at=(7, 5)), foe("dirk", (7, 6)), units=[unit("line", "bert", "dirk")])
    table.lunge("anne", "bert", MISS)
    with refused("In the press there are no counterattacks"):
        answer(table, do, **details)
