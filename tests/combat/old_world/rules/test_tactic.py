"""Standing orders and the TACTIC, in Old World. Anne is played by her orders."""

import pytest

from combat.old_world.rules.standing_orders import Orders
from combat.old_world.rules.tactic import TACTIC
from combat.rules.tactics import AutoPlayer, AutoScope, play_out
from common.dice import ListedDice
from tests.support.old_world.random_fights import SeededDice
from tests.support.old_world.rules import DODGE, FAIL, HIT, MISS, SKILLS, duel, foe, trained

GUARDED = {"off_hand": "shield", "skills": DODGE}
ARCHER = {"weapon": "bow", "arms": {"bow": 1, "hand-weapon": 1, "shield": 1}}
FAR = {"at": (13, 5)}
PASSIVE = {"bert": Orders(conduct="defend", defence="never")}


def field(**layers):
    return {"width": 14, "height": 10} | layers


def answer(table, **clauses):
    command = TACTIC.answer(table.fight, table["anne"], Orders(**clauses))
    return command and command.do + " for Fortune" * getattr(command, "fortune", False)


def turn(table, who="anne", **clauses):
    """Every d100 misses."""
    auto_player, given = AutoPlayer(TACTIC, AutoScope({who}, {who}, {who: Orders(**clauses)})), []
    while choice := auto_player.next(table.fight):
        table.fight, _events = TACTIC.apply(table.fight, choice.command, ListedDice([MISS] * 9))
        given.append(choice.command.do)
    return [do for do in given if do != "end_turn"]


@pytest.mark.parametrize(
    ("anne", "defence", "does"),
    [
        (GUARDED, "best", "parry"),
        (GUARDED | {"ag": 70}, "best", "dodge"),
        (GUARDED | {"ag": 70}, "parry", "parry"),
        (GUARDED, "dodge", "dodge"),
        ({"skills": DODGE}, "parry", "dodge"),
        (GUARDED, "never", "take"),
    ],
)
def test_she_defends_as_the_orders_say_or_else_as_she_can(anne, defence, does):
    assert answer(duel(anne).riposte(HIT), defence=defence) == does


@pytest.mark.parametrize(
    ("fortune", "lost", "does"),
    [
        ("never", 11, "take"),
        ("peril", 0, "take"),
        ("peril", 11, "parry for Fortune"),
        ("defence", 0, "parry for Fortune"),
    ],
)
def test_she_buys_a_defence_only_when_the_orders_allow_it(fortune, lost, does):
    assert answer(duel({"fortune": 1, "lost": lost}).riposte(HIT), fortune=fortune) == does


def test_a_free_defence_comes_before_a_bought_one():
    assert answer(duel({"fortune": 1, "skills": DODGE}).riposte(HIT), defence="parry", fortune="freely") == "dodge"


def test_fortune_for_defence_rerolls_a_parry_and_not_an_attack():
    parried, missed = duel(GUARDED | {"fortune": 1}).riposte(HIT).anne("parry", FAIL), duel({"fortune": 1}).attack(MISS)
    assert [answer(parried, fortune=each) for each in ("never", "defence")] == ["let_stand", "reroll"]
    assert [answer(missed, fortune=each) for each in ("defence", "freely")] == ["let_stand", "reroll"]


def test_orders_spend_fate_or_ask_and_never_choose_death():
    table = duel({"fate": 1}).gm("kill", "anne")
    assert (answer(table), answer(table, fate="ask")) == ("spend_fate", None)


@pytest.mark.parametrize(
    ("anne", "bert", "does"),
    [
        (GUARDED, {}, ["aim", "attack"]),
        ({}, {}, ["attack", "parrying_stance"]),
        ({"attacks": 2}, {}, ["swift_attack"]),
        ({}, {"at": (11, 5)}, ["charge"]),
        ({}, {"at": (35, 5)}, ["run"]),
        (ARCHER, FAR, ["aim", "attack"]),
        (ARCHER | {"fired": {"bow": 1}}, FAR, ["reload", "attack"]),
        (ARCHER, {}, ["ready", "attack"]),
        (ARCHER | {"supplies": {}}, FAR, ["ready", "move"]),
        ({"weapon": "bow", "arms": {"bow": 1}}, {}, ["ready", "attack"]),
        ({"weapon": None, "arms": {"hand-weapon": 1}}, {}, ["ready", "attack"]),
        ({"prone": True}, {}, ["stand", "attack"]),
        ({"effects": [{"kind": "snared", "until": "fight"}]}, {}, ["break_free"]),
    ],
)
def test_her_turn_suits_her_arms_and_where_the_enemy_is(anne, bert, does):
    assert turn(duel(anne, bert)) == does


def test_she_attacks_all_out_when_nobody_can_strike_back_before_the_round_ends():
    assert turn(duel(GUARDED | {"initiative": 1}, settings={"stances_end": "round"}).end_turn()) == ["all_out_attack"]


def test_an_archer_in_melee_takes_up_her_shield_too():
    table = duel(ARCHER)
    turn(table)
    assert table["anne"].held == ["hand-weapon", "shield"]


def test_one_who_is_cut_off_takes_up_her_bow():
    table = duel(
        ARCHER | {"weapon": "hand-weapon"}, FAR, map=field(ditches=[(x, y) for x in (8, 9) for y in range(10)])
    )
    assert (turn(table), table["anne"].weapon) == (["ready", "attack"], "bow")


def test_a_blunderbuss_is_not_fired_through_a_friend():
    gunner = {"weapon": "blunderbuss", "talents": trained("gunpowder")}
    assert "attack" not in turn(duel(gunner, FAR, foe("cleo", at=(8, 5), side="players")), conduct="hold")
    table = duel(gunner, FAR)
    assert TACTIC.act(table.fight, table["anne"], Orders()).do in ("aim", "attack")


def test_a_wizard_casts_a_spell_that_wounds():
    wizard = {"magic": 2, "talents": ["petty-magic-arcane"], "skills": SKILLS}
    table = duel(wizard, {"at": (11, 5)})
    assert TACTIC.act(table.fight, table["anne"], Orders()).do == "channel"
    assert TACTIC.act(table.anne("channel", FAIL).fight, table["anne"], Orders()).spell == "magic-dart"


def test_the_terrified_run_and_those_who_hold_or_defend_stand_on_guard():
    table = duel({}, {"at": (8, 5)}).gm("terror", "anne", FAIL)
    assert (turn(table), table["anne"].at[1] > 10) == (["run"], True)
    assert turn(duel({}, {"at": (8, 5)}), conduct="hold") == ["defensive_stance"]
    assert turn(duel(), conduct="defend") == ["defensive_stance"]


@pytest.mark.parametrize(
    "ground", [{"walls": [(6, y) for y in range(9)]}, {"ditches": [(6, y) for y in range(10)]}], ids=["wall", "ditch"]
)
def test_she_goes_round_a_wall_and_over_a_ditch(ground):
    table = duel({"at": (2, 0)}, {"at": (9, 0)}, map=field(**ground))
    assert play_out(TACTIC, table.fight, SeededDice(0), PASSIVE).winner == "players"


def test_a_foe_does_not_flush_out_a_friend_who_lies_in_wait():
    table = duel({}, {"at": (11, 5)}, foe("carl", at=(8, 5), hidden=True)).end_turn()
    turn(table, "bert")
    assert (table["carl"].hidden, table["bert"].at[0] < 8) == (True, True)


def test_two_who_are_walled_apart_are_a_stalemate_within_a_few_rounds():
    table = duel({}, FAR, map=field(walls=[(8, y) for y in range(10)]))
    outcome = play_out(TACTIC, table.fight, SeededDice(0))
    assert (outcome.winner, outcome.rounds < 6) == (None, True)


HELPLESS = {"effects": [{"kind": "helpless"}]}


def test_orders_pass_over_the_helpless_for_a_foe_who_can_fight():
    table = duel(None, HELPLESS, foe("carl", (4, 5), initiative=1))
    command = TACTIC.act(table.fight, table["anne"], Orders())
    assert command.target == "carl"


def test_a_side_of_the_helpless_is_beaten_without_a_blow():
    table = duel(None, HELPLESS)
    outcome = play_out(TACTIC, table.fight, ListedDice())
    assert (outcome.winner, outcome.fight) == ("players", table.fight)


def test_orders_let_go_of_one_who_has_become_helpless():
    table = duel(None, None, foe("carl", (12, 5), initiative=1))
    table.attack(HIT, FAIL, intent="grapple").gm("add_effect", "bert", effect={"kind": "helpless"})
    assert TACTIC.act(table.fight, table["anne"], Orders()).do == "release"


def test_a_swift_attack_by_orders_stops_at_the_blow_that_leaves_its_target_helpless():
    table = duel({"attacks": 3}, {"lost": 12, "fate": 1, "weapon": None})
    command = TACTIC.act(table.fight, table["anne"], Orders())
    fight, _events = TACTIC.apply(table.fight, command, ListedDice([HIT, 3, 35]))
    assert (command.do, fight.fighter("bert").helpless, fight.fighter("bert").insanity) == ("swift_attack", True, 1)
