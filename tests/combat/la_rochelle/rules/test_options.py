"""What the buttons offer."""

from combat.la_rochelle.rules.options import (
    Circumstances,
    answers,
    approach,
    can_answer,
    deeds,
    options,
    strikes,
    targets,
    towards,
)
from combat.la_rochelle.rules.step import reachable
from tests.support.la_rochelle.rules import HIT, MISS, Table, foe, player, unit


def strikes_at_bert(table, *more, **details):
    return strikes(table.fight, table["anne"], table["bert"], *more, **details)


def test_each_zone_is_offered_with_its_chance_and_damage():
    offered = strikes_at_bert(Table(player(), foe(armour=1)))
    assert {each.command.zone: (each.odds.chance, each.damage) for each in offered} == {
        "weapon_arm": (80, 2),
        "body": (50, 2),
        "head": (50, 5),
        "off_arm": (40, 2),
        "legs": (40, 2),
    }


def test_a_shooter_is_also_offered_the_horse_and_its_head():
    offered = strikes_at_bert(Table(player(weapon="longbow"), foe(horse={})))
    assert [(each.command.zone, each.damage) for each in offered[-2:]] == [("horse", 2), ("horse_head", 4)]


def test_a_member_of_a_unit_is_offered_one_sure_blow():
    (blow,) = strikes_at_bert(Table(units=[unit("line", "anne")]))
    assert (blow.command.zone, blow.odds, blow.allowed) == ("body", None, True)


def test_the_gms_modifiers_show_in_the_chance():
    assert strikes_at_bert(Table(), Circumstances(modifier=1, combination=-3))[1].odds.chance == 70


def test_what_is_barred_says_why():
    blow = strikes_at_bert(Table(player(), foe(at=(9, 5))))[0]
    assert (blow.allowed, str(blow.why_not)) == (False, "Out of reach: distance 4, reach 1.")


def test_a_distant_foe_can_be_approached_and_attacked():
    table = Table(player(weapon="pike"), foe(at=(10, 5)))
    via = approach(table.fight, table["anne"], table["bert"], reachable(table.fight, table["anne"]))
    blow = strikes_at_bert(table, via=via)[1]
    assert (via, [command.do for command in blow.commands], blow.odds.chance) == ((8, 5), ["step", "lunge"], 50)


def test_a_foe_too_far_to_attack_can_be_made_for():
    table = Table(player(), foe(at=(30, 5)))
    question = table.fight, table["anne"], table["bert"], reachable(table.fight, table["anne"])
    assert (approach(*question), towards(*question)) == (None, (11, 5))


def test_a_leader_is_offered_only_cells_where_his_unit_can_follow():
    table = Table(player(), player("carl", (5, 6)), units=[unit("line", "anne", "carl")], map={"walls": [(7, 6)]})
    cells = reachable(table.fight, table["anne"])
    assert ((8, 5) in cells, (7, 5) in cells, reachable(table.fight, table["carl"])) == (True, False, {})


def test_targets_come_standing_first_and_nearest_first():
    others = foe("far", (9, 9)), foe("down", (6, 5), health=0), foe("dead", (4, 5), health=-1), foe("near", (7, 5))
    table = Table(player(), *others)
    assert [each.id for each in targets(table.fight, table["anne"])] == ["near", "far", "down"]


def test_a_hit_offers_its_blocks_and_taking_it_and_nothing_else():
    table = Table(player(), foe(off_hand="shield"))
    table.lunge("anne", "bert", HIT)
    table.end_turn("anne")
    offered = {each.command.do: each.odds and each.odds.chance for each in options(table.fight, table["bert"])}
    assert offered == {"shield_block": 70, "weapon_block": 50, "take": None}


def test_a_pikes_miss_offers_each_cell_to_close_in_to():
    table = Table(player(weapon="pike"), foe(at=(7, 5)))
    table.lunge("anne", "bert", MISS)
    assert {each.command.to for each in answers(table.fight, table.fight.attacks[0])} == {(6, 4), (6, 5), (6, 6)}


def test_a_miss_at_the_head_offers_no_answer():
    for zone, expected in [("body", True), ("head", False)]:
        table = Table()
        table.lunge("anne", "bert", MISS, zone=zone)
        assert can_answer(table.fight, table["bert"]) == expected


def test_other_deeds_are_listed_only_where_they_have_a_bearing():
    table = Table(player(weapon="crossbow", unloaded=["crossbow"], spare="sword", horse={}), foe())
    listed = {name: [each.command.do for each in deeds(table.fight, table[name])] for name in ("anne", "bert")}
    assert listed == {
        "anne": ["reload", "end_turn", "change_weapon", "dismount", "flee", "surrender"],
        "bert": ["end_turn", "flee", "surrender"],
    }
