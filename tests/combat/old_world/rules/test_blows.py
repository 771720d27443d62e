import pytest

from tests.support.la_rochelle.rules import refused
from tests.support.old_world.rules import DODGE, FAIL, HIT, MISS, PASS, duel, foe, player, trained

SHIELD = {"off_hand": "shield"}
TOUGH = {"wounds": 60}
ARMOUR = {"head": 1, "arms": 2, "body": 3, "legs": 4}


def wielding(weapon, group, **more):
    return {"weapon": weapon, "talents": trained(group)} | more


def test_the_log_shows_every_sum_of_a_blow():
    assert duel({"s": 45}, {"armour": 1}).anne("aim").attack(47, 6).log == [
        "anne attacks bert (Hand weapon): hit. d100 47 ≤ 50 (40 +10 aim)",
        "bert is struck (body). Wounds 12 → 6. d10 6 +4 Strength Bonus −3 Toughness Bonus −1 armour = 6",
    ]


@pytest.mark.parametrize(("face", "armour"), [(51, 1), (61, 2), (55, 2), (65, 3), (8, 3), (18, 4), (100, 4), (40, 1)])
def test_the_reversed_roll_says_whose_armour_counts(face, armour):
    assert duel({"ws": 100}, {"armour": ARMOUR}).attack(face, 9).lost() == 9 - armour


def test_a_blow_never_heals():
    assert duel({}, {"armour": 5, "lost": 2}).attack(HIT, 1).lost() == 2


def test_a_called_shot_costs_twenty_and_lands_where_it_was_called():
    table = duel({}, {"armour": ARMOUR}).attack(8, 9, location="head")
    assert (table.chances, table.lost()) == ([20], 8)


def test_a_blow_waits_only_while_its_target_can_do_something():
    assert duel().attack(HIT, 5).asks is None
    for bert in (SHIELD, {"skills": DODGE}, {"fortune": 1}):
        assert duel({}, bert).attack(HIT).asks == ("bert", "defend")
    assert duel({}, {"fortune": 1, "weapon": "bow"}).attack(HIT, 5).asks is None
    assert duel({}, {"off_hand": "dagger"}).attack(HIT, 5).asks is None


def test_nobody_else_acts_while_a_blow_waits():
    table = duel({}, SHIELD).attack(HIT)
    with refused("A blow waits for bert"):
        table.anne("end_turn")
    assert table.bert("take", 5).lost() == 5
    with refused("No blow waits"):
        table.bert("take")


def test_a_shield_gives_one_parry_a_round_at_ten_more_and_a_stance_adds_no_second():
    table = duel(SHIELD, {"attacks": 2}).anne("parrying_stance").riposte(HIT, do="swift_attack")
    assert (table.anne("parry", 50, HIT, 4).chances, table.lost("anne")) == ([50, 40], 4)


def test_parry_and_dodge_come_back_when_his_turn_starts_and_not_with_the_round():
    table = duel({}, SHIELD | {"skills": DODGE}).end_turn().bert("move", HIT, to=(9, 5)).bert("parry", PASS)
    table.bert("move", to=(6, 5)).end_turn().attack(HIT)
    with refused("used this round’s parry"):
        table.bert("parry", PASS)
    table.bert("dodge", PASS).next_round().attack(HIT)
    assert (table.chance("bert", "parry"), table.chance("bert", "dodge")) == (50, 30)


def test_a_dodge_needs_the_skill_counts_mastery_and_comes_once_a_round():
    with refused("needs the Dodge Blow skill"):
        duel({}, {"fortune": 1}).attack(HIT).bert("dodge", PASS, fortune=True)
    table = duel({"attacks": 2}, {"skills": {"dodge-blow": 10}}).attack(HIT, do="swift_attack")
    assert (table.bert("dodge", 40, HIT, 3).chances, table.lost()) == ([40, 40], 3)


def test_a_blow_allows_one_defence():
    assert duel({}, SHIELD | {"skills": DODGE}).attack(HIT).bert("parry", FAIL, 5).lost() == 5


def test_a_parry_with_no_shield_or_stance_must_be_bought():
    table = duel({}, {"fortune": 1}).attack(HIT)
    with refused("or Fortune"):
        table.bert("parry", PASS)
    assert (table.bert("parry", 40, fortune=True).lost(), table["bert"].fortune) == (0, 0)


def test_fortune_buys_a_second_dodge():
    table = duel({"attacks": 2}, {"skills": DODGE, "fortune": 1, "weapon": None}).attack(HIT, do="swift_attack")
    with refused("used this round’s dodge"):
        table.bert("dodge", PASS, HIT).bert("dodge", PASS)
    assert table.bert("dodge", PASS, fortune=True).lost() == 0


@pytest.mark.parametrize(("tick", "chance"), [("unseen", 40), ("unaware", 70)])
def test_an_unseen_blow_cannot_be_stopped_and_an_unaware_target_is_easier(tick, chance):
    table = duel({}, SHIELD | {"skills": DODGE}).attack(HIT, 5, ticks=[tick])
    assert (table.chances, table.lost()) == ([chance], 5)


@pytest.mark.parametrize(
    ("allies", "his", "chance"),
    [([(7, 5)], [], 50), ([(7, 5), (7, 6)], [], 60), ([(7, 5), (7, 6), (7, 4)], [], 60), ([(7, 5)], [(4, 5)], 40),
     ([(7, 5), (7, 6)], [(4, 5)], 50), ([(7, 5)], [(7, 6)], 50), ([(8, 5)], [], 40)],
)  # fmt: skip
def test_outnumbering_counts_those_next_to_the_target_less_his_allies_next_to_the_attacker(allies, his, chance):
    others = [player(f"p{at}", at, initiative=1) for at in allies] + [foe(f"f{at}", at) for at in his]
    assert duel({}, {}, *others).chance() == chance


def test_the_fallen_and_the_prone_outnumber_nobody():
    assert duel({}, {}, player("cara", (7, 5), initiative=1, prone=True)).chance() == 40
    assert duel({}, {}, player("cara", (7, 5), dead=True)).chance() == 40


def test_the_prone_are_easier_to_strike_and_strike_worse():
    assert (duel({}, {"prone": True}).chance(), duel({"prone": True}).chance()) == (50, 30)


def test_the_stunned_are_easier_to_strike_and_cannot_defend_or_act():
    table = duel({}, SHIELD | {"skills": DODGE, "effects": [{"kind": "stunned"}]}).attack(HIT, 5)
    assert (table.chances, table.lost()) == ([60], 5)
    with refused("cannot act: stunned"):
        table.end_turn().bert("aim")


def test_the_helpless_are_hit_without_a_test_for_another_die():
    table = duel({}, SHIELD | {"effects": [{"kind": "helpless"}]})
    assert table.chance() == 100
    assert (table.attack(MISS, 3, 4).chances, table.lost()) == ([], 7)


def test_ulrics_fury_repeats_the_test_and_each_further_ten_adds_a_die_with_no_new_one():
    table = duel({}, TOUGH).anne("aim").attack(HIT, 10, 50, 10, 10, 2)
    assert (table.chances, table.lost()) == ([50, 50], 32)
    assert duel({}, TOUGH).attack(HIT, 10, 41).lost() == 10


@pytest.mark.parametrize(("setting", "hers", "his"), [("players", 13, 10), ("all", 13, 13), ("off", 10, 10)])
def test_the_house_says_who_has_ulrics_fury(setting, hers, his):
    table = duel(TOUGH, TOUGH, settings={"ulrics_fury": setting})
    table.attack(HIT, 10, *([PASS, 3] if hers > 10 else [])).riposte(HIT, 10, *([PASS, 3] if his > 10 else []))
    assert (table.lost(), table.lost("anne")) == (hers, his)


def test_an_unarmed_blow_is_four_weaker_and_armour_counts_double():
    assert duel({"weapon": None}, {"armour": 1}).attack(HIT, 9).lost() == 3
    assert duel({}, {"armour": 1}).attack(HIT, 9, hand="unarmed").lost() == 3


def test_street_fighting_helps_the_unarmed_only():
    table = duel({"weapon": "unarmed", "talents": ["street-fighting"]}).attack(HIT, 9)
    assert (table.chances, table.lost()) == ([50], 6)
    assert duel({"talents": ["street-fighting"]}).chance() == 40


def test_natural_weapons_strike_as_a_hand_weapon_and_cannot_parry():
    wolf = {"weapon": None, "talents": ["natural-weapons"]}
    assert duel(wolf, {"armour": 1}).attack(HIT, 9).lost() == 8
    assert duel(wolf).anne("parrying_stance").riposte(HIT, 5).lost("anne") == 5


def test_horns_strike_in_place_of_fists():
    assert duel({"natural": "horns"}, {"armour": 1}).attack(HIT, 9, hand="unarmed").lost() == 7


def test_strike_mighty_blow_adds_one_with_a_melee_weapon_only():
    mighty = {"talents": ["strike-mighty-blow"]}
    assert duel(mighty).attack(HIT, 5).lost() == 6
    assert duel(mighty | {"weapon": None}).attack(HIT, 5).lost() == 1
    assert duel(mighty | {"weapon": "bow"}, {"at": (9, 5)}).attack(HIT, 5).lost() == 5


def test_grudge_born_fury_helps_against_greenskins():
    dwarf = {"talents": ["grudge-born-fury"]}
    assert (duel(dwarf, {"traits": ["greenskin"]}).chance(), duel(dwarf).chance()) == (45, 40)


@pytest.mark.parametrize(
    ("anne", "chance"),
    [
        ({"off_hand": "dagger"}, 20),
        ({"off_hand": "dagger", "talents": ["ambidextrous"]}, 40),
        ({"off_hand": "main-gauche", "talents": trained("parrying")}, 40),
    ],
)
def test_the_off_hand_costs_twenty_unless_he_is_ambidextrous_or_the_weapon_is_balanced(anne, chance):
    assert duel(anne).chance(hand="off") == chance


def test_a_specialist_weapon_halves_the_untrained_before_modifiers():
    assert duel({"weapon": "rapier", "ws": 45}).anne("aim").chance() == 23 + 10
    assert duel(wielding("rapier", "fencing")).chance() == 40
    assert duel({}, {"off_hand": "buckler"}).attack(HIT).chance("bert", "parry") == 20 + 10


def test_craftsmanship_counts_to_hit():
    fine = {"name": "Heirloom", "to_hit": 5, "weapon": {"melee": [{"damage": 0, "adds_sb": True}]}}
    assert duel({"weapon": "heirloom"}, weapons={"heirloom": fine}).chance() == 45


def test_a_defensive_weapon_parries_at_ten_more():
    assert duel({"weapon": "quarter-staff"}).anne("parrying_stance").riposte(HIT).chance("anne", "parry") == 50
    breaker = {"off_hand": "sword-breaker", "talents": trained("parrying")}
    assert duel({}, breaker).attack(HIT).chance("bert", "parry") == 40


@pytest.mark.parametrize(
    ("weapon", "grip", "by"), [("spear", 0, -10), ("great-weapon", 0, 10), ("halberd", 0, -10), ("halberd", 1, 10)]
)
def test_a_fast_weapon_is_harder_to_parry_and_dodge_and_a_slow_one_easier(weapon, grip, by):
    table = duel(wielding(weapon, "two-handed"), SHIELD | {"skills": DODGE}).attack(HIT, grip=grip)
    assert (table.chance("bert", "parry"), table.chance("bert", "dodge")) == (50 + by, 30 + by)


def test_impact_keeps_the_higher_of_two_dice_and_either_can_bring_fury():
    great = wielding("great-weapon", "two-handed")
    assert duel(great).attack(HIT, 7, 2).lost() == 7
    assert duel(great, TOUGH).attack(HIT, 2, 10, PASS, 3).lost() == 13


def test_a_tiring_weapon_has_impact_only_in_the_first_round_of_each_melee():
    table = duel(wielding("morning-star", "flail"), TOUGH).attack(HIT, 2, 7)
    assert table.next_round().attack(HIT, 2).lost() == 9
    table.next_round().anne("disengage", to=(2, 5)).next_round().attack(HIT, 2, 7, do="charge")
    assert table.lost() == 16


def test_a_choppa_adds_one_in_the_first_round():
    table = duel({"weapon": "choppa"}).attack(HIT, 2)
    assert (table.lost(), table.next_round().attack(HIT, 2).lost()) == (3, 5)


def test_lightning_parry_trades_one_blow_for_a_parry():
    table = duel({"attacks": 3, "talents": ["lightning-parry"]})
    table.attack(MISS, MISS, do="swift_attack", lightning_parry=True)
    assert table.riposte(HIT).chance("anne", "parry") == 40
    with refused("Lightning Parry talent"):
        duel({"attacks": 2}).attack(MISS, do="swift_attack", lightning_parry=True)


def test_disarm_trades_the_damage_for_opposed_agility():
    table = duel({"talents": ["disarm"]}).attack(HIT, PASS, FAIL, intent="disarm")
    assert (table.chances, table.lost(), table["bert"].weapon) == ([40, 30, 30], 0, None)
    assert duel({"talents": ["disarm"]}).attack(HIT, FAIL, FAIL, intent="disarm")["bert"].weapon == "hand-weapon"


@pytest.mark.parametrize(
    ("anne", "bert", "intent", "why"),
    [
        ({}, {}, "disarm", "Disarm talent"),
        ({"talents": ["disarm"]}, {"weapon": None, "talents": ["natural-weapons"]}, "disarm", "an armed foe"),
        ({}, {}, "stun", "Strike to Stun talent"),
        ({}, {}, "snap", "sword-breaker"),
        ({"weapon": "sword-breaker"}, {"weapon": "spear"}, "snap", "holds a blade"),
        (SHIELD, {}, "grapple", "free hand"),
    ],
)
def test_a_trick_needs_its_means(anne, bert, intent, why):
    with refused(why):
        duel(anne, bert).attack(HIT, intent=intent)


STUNNER = {"talents": ["strike-to-stun"]}


def test_strike_to_stun_tests_strength_and_then_toughness_with_head_armour():
    table = duel(STUNNER, {"armour": {"head": 2}}).attack(HIT, PASS, 51, 2, intent="stun")
    assert (table.chances, table.lost(), table["bert"].effects[0].rounds) == ([40, 30, 50], 0, 2)
    assert table.next_round().effects() == ["stunned"]
    assert table.next_round().effects() == []
    assert duel(STUNNER).attack(HIT, FAIL, intent="stun").effects() == []
    assert duel(STUNNER).attack(HIT, PASS, PASS, intent="stun").effects() == []


def test_a_pummelling_weapon_helps_to_stun():
    assert duel(STUNNER | {"weapon": "gauntlet"}).attack(HIT, FAIL, intent="stun").chances == [40, 40]


def test_the_undead_cannot_be_stunned():
    assert duel(STUNNER, {"talents": ["undead"]}).attack(HIT, intent="stun").says("immune")
    assert duel({}, {"talents": ["undead"], "wounds": 0, "fate": 1}).attack(HIT, 2, 15, 5).effects() == []


def test_a_sword_breaker_wounds_and_may_snap_a_blade_for_good():
    table = duel(wielding("sword-breaker", "parrying"), {"arms": {"hand-weapon": 1}})
    table.attack(HIT, 5, PASS, FAIL, intent="snap")
    assert (table.lost(), table["bert"].weapon, table["bert"].arms) == (2, None, {})


def grappled(anne=None, bert=None, *others):
    return duel(anne, bert, *others).attack(HIT, FAIL, intent="grapple")


def test_a_grapple_holds_unless_the_foe_passes_agility():
    assert (grappled()["bert"].held_by, grappled().lost()) == ("anne", 0)
    assert duel().attack(HIT, PASS, intent="grapple")["bert"].held_by == ""


def test_outsiders_strike_grapplers_at_twenty_more_and_neither_can_defend():
    table = grappled({"skills": DODGE}, {}, foe("carl", (4, 5), initiative=45)).end_turn()
    assert (table.do("carl", "attack", HIT, 5, target="anne").chances, table.lost("anne")) == ([70], 5)


def test_a_grappler_can_only_squeeze_or_break_free_by_opposed_strength():
    table = grappled().end_turn()
    with refused("only squeeze or break free"):
        table.bert("move", to=(9, 5))
    table.bert("break_free", FAIL, FAIL).end_turn().anne("squeeze", PASS, FAIL, 9)
    assert (table.lost(), table["anne"].halves) == (5, 0)
    table.end_turn().bert("break_free", PASS, FAIL)
    assert (table["anne"].holding, table["bert"].held_by) == ("", "")


def test_wrestling_helps_to_get_a_hold_and_to_keep_it():
    table = grappled({"talents": ["wrestling"]})
    assert table.chances == [50, 30]
    assert table.end_turn().bert("break_free", FAIL, FAIL).chances == [30, 40]


def test_a_grapple_ends_when_the_holder_lets_go_falls_or_is_moved():
    assert grappled().anne("release")["bert"].held_by == ""
    assert grappled().gm("kill", "anne")["bert"].held_by == ""
    assert grappled().gm("place", "anne", to=(1, 1))["bert"].held_by == ""
    assert grappled().gm("remove", "anne")["bert"].held_by == ""


def test_a_frenzy_takes_a_round_and_trades_skill_for_strength():
    table = duel({"talents": ["frenzy"]}).anne("frenzy")
    assert [table["anne"].value(key) for key in ("ws", "s", "wp", "int")] == [30, 40, 40, 20]
    assert table["anne"].halves == 0
    assert table.next_round().attack(HIT, 5, do="all_out_attack").lost() == 6
    with refused("Frenzy talent"):
        duel().anne("frenzy")


def test_the_frenzied_attack_only_wildly_only_the_nearest_and_never_retreat():
    table = duel({"effects": [{"kind": "frenzy"}]}, {}, foe("carl", (5, 9)))
    with refused("in a frenzy"):
        table.attack(MISS)
    with refused("nearest foe"):
        table.anne("charge", target="carl")
    with refused("cannot retreat"):
        table.anne("move", to=(3, 5))


def test_flee_adds_a_point_of_movement_for_a_d10_of_rounds_or_until_he_attacks():
    table = duel({"talents": ["flee"]}).anne("escape", 2)
    assert [table["anne"].speed, table.next_round()["anne"].speed, table.next_round()["anne"].speed] == [5, 5, 4]
    assert table.anne("escape", 9).attack(MISS)["anne"].speed == 4


@pytest.mark.parametrize("talent", ["flier", "hoverer"])
def test_the_log_leaves_flight_to_the_gm(talent):
    assert duel({}, {"talents": [talent]}).says("flight is left to the GM")
