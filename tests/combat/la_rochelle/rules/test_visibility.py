"""What the players are shown."""

import pytest

from combat.la_rochelle.rules.options import options, targets
from combat.la_rochelle.rules.visibility import players_events, players_view
from tests.support.la_rochelle.rules import HIT, MISS, PASS, Table, foe, player, told

VEILED = {"hide_foe_numbers": True}


def players_log(table, **details):
    return told(players_events(table.before, table.fight, table.events, **details))


def test_a_hidden_fighter_leaves_no_trace_not_even_his_side_or_weapon():
    spy = foe("spy", (8, 5), side="assassins", weapon="sickle", hidden=True) | {"name": "Assassin"}
    table = Table()
    table.gm("join", fighters=[spy])
    assert players_view(table.fight) == players_view(table.before)
    assert players_log(table) == []


def test_a_hidden_fighter_blocks_no_cell_that_a_player_is_offered():
    haunted = Table(player(), foe(), foe("spy", (4, 5), hidden=True))
    assert options(players_view(haunted.fight), haunted["anne"]) == options(Table().fight, haunted["anne"])


def test_a_hidden_player_does_not_lift_the_veil_from_his_side():
    table = Table(player(), foe(), foe("spy", (9, 9), hidden=True, player=True), settings=VEILED)
    assert players_view(table.fight).fighter("bert").masked


@pytest.mark.parametrize(
    ("do", "details"),
    [
        ("step", {"by": "spy", "to": (9, 9)}),
        ("end_turn", {"by": "spy", "facing": "n"}),
        ("override", {"fighter": "spy", "set": {"health": 0}}),
        ("add_condition", {"fighter": "spy", "condition": {"name": "Asleep"}}),
        ("place", {"fighter": "spy", "to": (1, 1)}),
        ("remove", {"fighter": "spy"}),
    ],
)
def test_nothing_that_befalls_the_hidden_is_told(do, details):
    table = Table(player(), foe(), foe("spy", (8, 5), hidden=True))
    table.gm(do, **details)
    assert table.log
    assert (players_log(table), players_view(table.fight)) == ([], players_view(table.before))


def test_walking_into_him_is_told_without_his_name():
    table = Table(player(), foe("spy", (7, 5), hidden=True))
    table.step("anne", (9, 5))
    assert players_log(table) == ["anne steps to G6. cells: 1", "anne is stopped short. The GM will say why."]
    assert players_view(table.fight).bumps == ()


def test_foes_numbers_are_open_unless_the_house_hides_them():
    table = Table()
    assert players_view(table.fight).fighter("bert") == table["bert"]


def test_foes_who_differ_only_in_their_numbers_look_alike():
    weak = foe(health=1, max_health=3, melee=3, off_hand="shield", shield=1, conditions=[{"name": "Drunk"}])
    strong = weak | {"health": 9, "max_health": 10, "melee": 9, "armour": 3, "shield": 9, "leg_wounds": 1}
    strong |= {"spare": "crossbow", "unloaded": ["crossbow"], "conditions": [{"name": "Drunk", "modifier": 3}]}
    first, second = (players_view(Table(player(), bert, settings=VEILED).fight) for bert in (weak, strong))
    assert first == second


@pytest.mark.parametrize(("health", "shown"), [(8, 2), (7, 1), (1, 1), (0, 0), (-3, 0)])
def test_a_veiled_foe_is_only_unhurt_hurt_or_down(health, shown):
    view = players_view(Table(player(), foe(health=health, max_health=8), settings=VEILED).fight)
    assert (view.fighter("bert").health, view.fighter("bert").max_health) == (shown, 2)


def test_a_veiled_foe_who_is_down_is_not_offered_as_a_target_since_he_may_be_dead():
    table = Table(player(), foe(health=-1), foe("dirk", (6, 6), health=0), settings=VEILED)
    assert targets(players_view(table.fight), table["anne"]) == []


def test_allies_numbers_stay_open():
    table = Table(player(), player("squire", (1, 1), player=False), foe(), settings=VEILED)
    assert players_view(table.fight).fighter("squire") == table["squire"]


def test_a_veiled_foes_rolls_and_wounds_are_told_without_figures():
    table = Table(player(), foe(health=2), settings=VEILED)
    table.lunge("anne", "bert", HIT)
    assert players_log(table) == ["anne lunges at bert (Sword, body): hit. d10 1 ≤ 5 (50%)"]
    table.do("bert", "weapon_block", MISS, against="anne")
    assert players_log(table) == ["bert fails to block anne (Sword).", "bert is struck (body).", "bert goes down."]


def test_a_veiled_foes_shield_is_told_without_figures():
    table = Table(player(), foe(off_hand="shield"), settings=VEILED)
    table.lunge("anne", "bert", HIT)
    table.do("bert", "shield_block", PASS, against="anne")
    assert players_log(table) == ["bert blocks anne (Shield).", "bert: the shield takes the blow."]


def test_neither_an_override_of_a_veiled_foe_nor_his_death_once_down_is_told():
    table = Table(player(), foe(health=0), settings=VEILED)
    table.override("bert", health=-1)
    assert players_log(table) == []


def test_a_secret_roll_shows_what_came_of_it_but_not_the_die():
    table = Table()
    table.lunge("anne", "bert", MISS)
    assert players_log(table, secret_roll=True) == ["anne lunges at bert (Sword, body): miss."]
    assert players_view(table.fight).attacks[0].roll is None


def test_a_secret_free_test_is_not_told_at_all():
    table = Table()
    table.do("bert", "something_else", PASS, deed="Listens", stat="piety", free=True)
    assert players_log(table, secret_roll=True) == []
