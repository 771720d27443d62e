from tests.support.la_rochelle.rules import refused
from tests.support.old_world.rules import DODGE, FAIL, HIT, PASS, Table, duel, foe, player

UNROLLED = {"initiative": None}


def test_initiative_is_agility_and_a_d10_and_the_fight_waits_for_everybodys():
    table = duel(UNROLLED | {"ag": 33}, UNROLLED).anne("roll_initiative", 2)
    assert table.log == ["anne: initiative 35. 33 Ag + d10 2"]
    assert table.up == []
    with refused("still being rolled"):
        table.attack(HIT)
    assert table.bert("roll_initiative", 6).fight.order == ("bert", "anne")
    assert table.up == ["bert"]


def test_a_tie_goes_to_agility_and_then_to_who_joined_first():
    assert duel({"initiative": 40}, {"ag": 31}).fight.order == ("bert", "anne")
    table = duel(UNROLLED, UNROLLED).bert("roll_initiative", 5).anne("roll_initiative", 5)
    assert table.fight.order == ("anne", "bert")


def test_initiative_is_rolled_once():
    with refused("rolled once"):
        duel().anne("roll_initiative", 5)


def test_fortune_buys_a_second_die():
    table = duel(UNROLLED | {"fortune": 1}).anne("roll_initiative", 4, 9, fortune=True)
    assert (table["anne"].initiative, table["anne"].fortune) == (43, 0)
    with refused("no Fortune left"):
        duel(UNROLLED).anne("roll_initiative", 4, 9, fortune=True)


def band():
    goblins = (foe(f"g{n}", (10, n), name="Goblin", initiative=None) for n in (1, 2))
    return Table(player(), *goblins, foe(name="Orc", initiative=None))


def test_like_foes_may_share_a_roll():
    assert [each.initiative for each in band().gm("roll_for_foes", None, 3, 8).fight.fighters[1:]] == [33, 33, 38]
    apart = band().gm("roll_for_foes", None, 3, 4, 8, shared=False)
    assert [each.initiative for each in apart.fight.fighters[1:]] == [33, 34, 38]


def test_a_change_of_agility_does_not_change_the_order():
    table = duel({"initiative": 40}).gm("override", "bert", set={"ag": 60})
    assert table.next_round().fight.order == ("anne", "bert")


def test_who_fails_to_notice_loses_his_first_turn_and_no_other():
    table = duel({"int": 35}, surprised="players")
    assert table.up == []
    assert table.anne("notice", 19).chances == [18]
    assert (table.up, table.fight.round) == (["bert"], 1)
    assert table.says("anne loses the turn to surprise")
    assert table.end_turn().up == ["anne"]


def test_who_notices_acts_in_order_and_keen_senses_help():
    table = duel({"skills": {"perception": 10}, "talents": ["keen-senses"]}, surprised="players").anne("notice", 60)
    assert (table.chances, table.up) == ([60], ["anne"])


def test_only_the_surprised_side_tests_and_only_once():
    table = duel(surprised="players")
    with refused("no test against surprise"):
        table.bert("notice", PASS)
    with refused("no test against surprise"):
        table.anne("notice", FAIL).anne("notice", PASS)


def test_the_surprised_neither_defend_nor_take_free_attacks_until_their_turn_has_passed():
    table = duel({}, {"off_hand": "shield", "skills": DODGE}, surprised="foes").bert("notice", FAIL)
    assert table.attack(HIT, 4).lost() == 4
    assert table.anne("move", to=(3, 5)).chances == []
    assert table.end_turn().anne("move", to=(5, 5)).attack(HIT).asks == ("bert", "defend")


def test_fortune_rerolls_a_failure_to_notice():
    table = duel({"fortune": 1}, surprised="players").anne("notice", FAIL)
    assert table.up == []
    assert table.anne("reroll", PASS).up == ["anne"]


def test_sixth_sense_can_cancel_surprise():
    table = duel({"talents": ["sixth-sense"]}, surprised="players").anne("notice", FAIL, 30)
    assert table.up == ["anne"]
    assert [event.secret for event in table.events if event.kind == "test"] == [False, True]


def test_the_mindless_take_no_test_against_surprise():
    assert duel({}, {"traits": ["mindless"]}, surprised="foes").end_turn().up == ["bert"]


def test_the_gm_rolls_against_surprise_for_all_the_foes():
    table = duel({}, UNROLLED, surprised="foes").gm("roll_for_foes", None, 5, FAIL)
    assert table["bert"].surprised


def carl(**details):
    return [foe("carl", (20, 20), **UNROLLED | details)]


def test_a_latecomer_rolls_on_entry_and_acts_this_round_if_his_place_is_still_to_come():
    table = duel().gm("join", None, 5, fighters=carl(ag=40))
    assert table.fight.order == ("anne", "carl", "bert")
    assert table.end_turn().up == ["carl"]


def test_a_latecomer_whose_place_has_gone_by_waits_for_the_next_round():
    table = duel().gm("join", None, 5, fighters=carl(ag=60))
    assert table.end_turn().up == ["bert"]
    assert table.end_turn().up == ["carl"]


def test_a_latecomer_with_fortune_rolls_for_himself_and_holds_nobody_up():
    table = duel().gm("join", fighters=carl(fortune=1))
    assert [each.id for each in table.fight.awaited] == ["anne", "carl"]
    assert table.next_round().up == ["anne"]


def test_removing_the_active_fighter_skips_nobody_and_repeats_nobody():
    table = duel({}, {}, foe("carl", (20, 20), initiative=30)).end_turn().gm("remove", "bert")
    assert (table.up, table.fight.round) == (["carl"], 1)
    assert table.gm("remove", "anne").up == ["carl"]


def test_rounds_go_on_when_a_side_is_wiped_out_and_stop_when_nobody_is_left():
    table = duel().gm("kill", "bert").end_turn()
    assert (table.up, table.fight.round, table.fight.decided) == (["anne"], 2, True)
    assert (table.gm("kill", "anne").up, table.fight.round) == ([], 2)
