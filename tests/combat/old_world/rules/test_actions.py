import pytest

from combat.old_world.rules.options import forced
from tests.support.la_rochelle.rules import refused
from tests.support.old_world.rules import DODGE, FAIL, HIT, MISS, PASS, duel, foe, player

SHIELD = {"off_hand": "shield"}
FAR = {"at": (25, 5)}


def test_a_turn_is_two_halves_or_one_full_action():
    with refused("no actions left"):
        duel().anne("aim").anne("aim").anne("aim")
    with refused("only a half left"):
        duel().anne("aim").attack(MISS, do="all_out_attack")


def test_a_turn_ends_only_when_he_says_so_and_nobody_acts_out_of_turn():
    table = duel().anne("aim").anne("aim")
    assert table.up == ["anne"]
    with refused("does not have the turn"):
        table.bert("aim")


@pytest.mark.parametrize("second", ["attack", "all_out_attack", "guarded_attack", "swift_attack"])
def test_there_is_one_attack_a_round_even_with_a_third_half(second):
    with refused("this round’s attack"):
        duel({"fortune": 1}).anne("extra_half").attack(MISS).attack(MISS, do=second)


def test_fortune_buys_one_more_half_once_a_turn():
    table = duel({"fortune": 3}).anne("aim").anne("aim").anne("extra_half").anne("aim")
    assert (table["anne"].fortune, table["anne"].halves) == (2, 0)
    with refused("one half action a turn"):
        table.anne("extra_half")
    assert table.next_round().anne("extra_half")["anne"].halves == 3


def test_an_aim_adds_ten_does_not_stack_and_lasts_into_the_next_turn():
    assert duel().anne("aim").anne("aim").next_round().chance() == 50


def test_any_other_action_wastes_an_aim():
    assert duel().anne("aim").anne("parrying_stance").next_round().chance() == 40


def test_an_aim_helps_only_the_first_blow():
    table = duel({"attacks": 2}).anne("aim").next_round().attack(MISS, MISS, do="swift_attack")
    assert table.chances == [50, 40]


def test_a_swift_attack_may_share_its_blows_and_settles_each_before_the_next():
    table = duel({"attacks": 3}, SHIELD, foe("carl", (4, 5), initiative=1))
    table.anne("swift_attack", HIT, targets=["bert", "carl"])
    assert table.asks == ("bert", "defend")
    table.bert("parry", PASS, HIT, 2, HIT, 3)
    assert (table.lost(), table.lost("carl")) == (0, 5)


def test_blows_left_for_a_felled_foe_lapse():
    table = duel({"attacks": 3}, {"wounds": 0}, foe("carl", (4, 5), initiative=1))
    table.anne("swift_attack", HIT, 9, 1, HIT, 2, targets=["bert", "bert", "carl"])
    assert (table["bert"].state, table.lost("carl")) == ("dead", 2)


def test_nobody_strikes_more_blows_than_he_has_attacks():
    with refused("fewer blows"):
        duel().anne("swift_attack", targets=["bert", "bert"])
    with refused("no Attacks"):
        duel({"attacks": 0}).attack(HIT)


def test_a_blow_needs_a_foe_in_the_next_cell():
    with refused("out of reach"):
        duel({}, {"at": (7, 5)}).attack(HIT)
    with refused("no foe"):
        duel({}, {"side": "players"}).attack(HIT)
    with refused("out of the fight"):
        duel({}, {"dead": True}).attack(HIT)


def test_an_all_out_attack_adds_twenty_and_bars_every_defence_even_for_fortune():
    table = duel(SHIELD | {"skills": DODGE, "fortune": 2}).attack(HIT, 1, do="all_out_attack")
    assert table.chances == [60]
    assert table.riposte(HIT, 5).lost("anne") == 5


@pytest.mark.parametrize(("setting", "defends"), [("round", True), ("next_turn", False)])
def test_the_last_to_act_risks_nothing_by_going_all_out_unless_stances_last(setting, defends):
    table = duel({}, SHIELD, settings={"stances_end": setting}).riposte(MISS, do="all_out_attack").end_turn()
    assert bool(table.attack(HIT, *([] if defends else [5])).asks) == defends


@pytest.mark.parametrize(("setting", "defends"), [("round", False), ("next_turn", True)])
def test_the_last_to_act_guards_nothing_by_a_parrying_stance_unless_stances_last(setting, defends):
    table = duel(settings={"stances_end": setting}).end_turn().bert("parrying_stance").end_turn()
    assert bool(table.attack(HIT, *([] if defends else [5])).asks) == defends


def test_a_guarded_attack_costs_ten_and_adds_ten_to_defences_until_his_next_turn():
    table = duel({}, SHIELD | {"skills": DODGE}).riposte(MISS, do="guarded_attack")
    assert table.chances == [30]
    table.end_turn().attack(HIT)
    assert (table.chance("bert", "parry"), table.chance("bert", "dodge")) == (60, 40)
    assert table.bert("take", 1).next_round().attack(HIT).chance("bert", "parry") == 50


def test_a_defensive_stance_hinders_melee_until_his_next_turn_but_not_shots():
    table = duel().end_turn().bert("defensive_stance").end_turn()
    assert table.chance() == 20
    assert table.next_round().chance() == 40
    assert duel({}, {"weapon": "bow", "at": (9, 5)}).anne("defensive_stance").end_turn().chance("bert") == 40


def test_a_defensive_stance_and_an_attack_never_share_a_turn():
    with refused("makes no attack"):
        duel({"fortune": 1}).anne("extra_half").anne("defensive_stance").attack(MISS)
    with refused("allows no attack"):
        duel({"fortune": 1}).anne("extra_half").attack(MISS).anne("defensive_stance")


def feinted(*faces, **anne):
    return duel(anne, SHIELD).anne("feint", *faces, target="bert").next_round()


@pytest.mark.parametrize(
    ("mine", "his", "wins"), [(40, 41, True), (20, 21, True), (21, 22, False), (30, 5, False), (41, 99, False)]
)
def test_an_opposed_test_is_won_by_a_pass_over_a_failure_or_by_more_degrees(mine, his, wins):
    assert feinted(mine, his)["anne"].feinted == ("bert" if wins else "")


def test_an_opposed_test_is_on_the_bare_characteristic():
    table = duel({"weapon": "great-weapon", "prone": True}, {}, player("cara", (7, 5), initiative=1)).anne("aim")
    assert table.next_round().anne("feint", FAIL, FAIL, target="bert").chances == [40, 40]


def test_a_feint_bars_the_defence_against_the_first_blow_only():
    table = feinted(PASS, FAIL, attacks=2).attack(HIT, 5, HIT, do="swift_attack")
    assert (table.lost(), table.asks) == (5, ("bert", "defend"))


def test_a_feint_is_wasted_by_any_other_action():
    assert feinted(PASS, FAIL).anne("aim").attack(HIT).asks == ("bert", "defend")


def test_a_feint_takes_the_whole_turn_unless_the_house_says_half():
    assert duel().anne("feint", PASS, FAIL, target="bert")["anne"].halves == 0
    table = duel({}, SHIELD, settings={"feint_cost": "half"}).anne("feint", PASS, FAIL, target="bert")
    assert table.attack(HIT, 5).lost() == 5


def test_a_manoeuvre_moves_the_foe_a_cell_and_he_may_follow_with_no_free_attacks():
    table = duel({}, {}, foe("carl", (4, 5), initiative=1))
    table.anne("manoeuvre", PASS, FAIL, target="bert", to=(7, 6), follow=True)
    assert (table["anne"].at, table["bert"].at, table["anne"].halves) == ((6, 5), (7, 6), 1)
    assert table.anne("manoeuvre", PASS, FAIL, target="bert", to=(8, 6))["anne"].at == (6, 5)


def test_a_lost_manoeuvre_moves_nobody():
    table = duel().anne("manoeuvre", FAIL, FAIL, target="bert", to=(7, 5), follow=True)
    assert (table["anne"].at, table["bert"].at) == ((5, 5), (6, 5))


@pytest.mark.parametrize(("to", "why"), [((8, 5), "next to"), ((5, 5), "taken"), ((7, 5), "wall")])
def test_a_manoeuvre_needs_a_free_cell_next_to_the_foe(to, why):
    with refused(why):
        duel(map={"walls": [(7, 5)]}).anne("manoeuvre", PASS, FAIL, target="bert", to=to)


def test_a_delayer_keeps_one_half_for_any_moment_of_the_round():
    table = duel().anne("delay").bert("aim").attack(HIT, 5)
    assert (table.up, table.lost(), table["anne"].delaying) == (["bert"], 5, False)
    with refused("does not have the turn"):
        table.anne("aim")


def test_a_delayer_cannot_take_a_full_action_or_buy_another_half():
    with refused("only a half left"):
        duel().anne("delay").attack(MISS, do="all_out_attack")
    with refused("only to a turn"):
        duel({"fortune": 1}).anne("delay").anne("extra_half")


def test_a_delay_needs_two_halves():
    with refused("needs two halves"):
        duel().anne("aim").anne("delay")


def test_a_delayer_who_has_attacked_cannot_attack_again():
    with refused("this round’s attack"):
        duel({"fortune": 1}).anne("extra_half").attack(HIT, 1).anne("delay").attack(MISS)


@pytest.mark.parametrize("deed", ["end_turn", "aim"])
def test_the_round_waits_until_the_delayer_acts_or_passes(deed):
    table = duel().anne("delay").end_turn()
    assert (table.fight.round, table.up, table.fight.active) == (1, ["anne"], "")
    assert (table.anne(deed).fight.round, table["anne"].halves) == (2, 2)


def test_a_delayer_acts_only_between_actions():
    table = duel({}, {}, player("cara", (7, 5), initiative=1, off_hand="shield")).anne("delay")
    with refused("A blow waits for cara"):
        table.bert("attack", HIT, target="cara").attack(MISS)


def test_a_delayer_who_is_felled_holds_nobody_up():
    assert duel().anne("delay").end_turn().gm("kill", "anne").fight.round == 2


def test_agility_decides_between_delayers_and_a_tie_is_rolled_again():
    table = duel().anne("delay").bert("delay").anne("contest", FAIL, FAIL, 25, 24, 30, 5, target="bert")
    assert table.chances == [30] * 6
    with refused("bert has won the right"):
        table.anne("aim")
    assert table.bert("aim").anne("aim").fight.round == 2


def test_a_contest_that_neither_can_pass_goes_by_the_order():
    table = duel({"ag": 0}, {"ag": 0}).anne("delay").bert("delay").bert("contest", 5, 5, target="anne")
    assert table["bert"].yields_to == ("anne",)


def test_only_delayers_contest():
    with refused("both delaying"):
        duel().anne("delay").anne("contest", target="bert")


def test_one_ready_changes_both_hands_and_an_unnamed_hand_keeps_what_it_holds():
    table = duel().anne("ready", weapon="dagger", off_hand="shield").anne("ready", weapon="spear")
    assert (table["anne"].weapon, table["anne"].off_hand, table["anne"].halves) == ("spear", "shield", 0)


def test_a_weapon_for_both_hands_needs_the_off_hand_empty():
    with refused("takes both hands"):
        duel(SHIELD).anne("ready", weapon="bow")
    assert duel(SHIELD).anne("ready", weapon="bow", off_hand=None)["anne"].held == ["bow"]


def test_he_readies_only_what_he_carries():
    table = duel({"arms": {"hand-weapon": 1}})
    with refused("carries no weapon “bow”"):
        table.anne("ready", weapon="bow")
    with refused("not enough of these"):
        table.anne("ready", off_hand="hand-weapon")
    with refused("no weapon “spoon”"):
        duel().anne("ready", weapon="spoon")


def test_quick_draw_gives_one_free_ready_a_round():
    table = duel({"talents": ["quick-draw"]}).anne("ready", weapon="dagger")
    assert table["anne"].halves == 2
    assert table.anne("ready", weapon="spear")["anne"].halves == 1
    assert table.next_round().anne("ready", weapon="dagger")["anne"].halves == 2


def test_a_skill_takes_the_halves_that_it_is_given_and_shows_its_sum():
    table = duel({"s": 35}).anne("use_skill", 8, test="swim", modifier=10, halves=2, deed="fords the brook")
    assert table.log == [
        "anne: fords the brook",
        "anne tests (Swim): success (degrees: 2). d100 8 ≤ 28 (35 −17 untrained +10 modifier)",
    ]
    assert table["anne"].halves == 0


def test_a_free_test_can_be_made_out_of_turn():
    assert duel().bert("use_skill", 5, test="wp", halves=0).chances == [30]


@pytest.mark.parametrize(("test", "why"), [("pick-lock", "advanced skill"), ("juggling", "no skill"), (None, "Pick")])
def test_a_skill_must_be_one_that_he_can_try(test, why):
    with refused(why):
        duel().anne("use_skill", test=test)


def test_he_can_leave_the_field_once_he_is_clear_or_surrender_at_once():
    with refused("must get clear"):
        duel().anne("flee")
    assert duel({}, FAR).anne("flee").next_round().up == ["bert"]
    assert duel().anne("surrender").fight.decided


def test_a_turn_in_which_nothing_more_can_be_done_may_end_by_itself():
    assert forced(duel().anne("aim").fight) is None
    assert forced(duel({"fortune": 1}).anne("aim").anne("aim").fight) is None
    assert forced(duel().anne("aim").anne("aim").fight).do == "end_turn"
    assert forced(duel({"effects": [{"kind": "stunned"}]}).fight).do == "end_turn"
