"""A fight with no map, where people tick what the grid would have told."""

import pytest

from tests.support.la_rochelle.rules import HIT, MISS, PASS, Table, foe, player, refused, unit


def no_map(anne=None, bert=None):
    return Table(player(at=None, **anne or {}), foe(at=None, **bert or {}), mapless=True)


def test_anyone_can_strike_anyone():
    table = no_map()
    table.lunge("anne", "bert", HIT)
    assert table.pending("bert") == 1


def test_an_attack_is_from_behind_when_it_is_ticked():
    table = no_map()
    table.lunge("anne", "bert", HIT, behind=True)
    assert table["bert"].health == 5


def test_only_a_long_weapon_strikes_at_reach():
    with refused("Out of reach"):
        no_map().lunge("anne", "bert", HIT, at_reach=True)


def test_he_closes_in_only_on_a_blow_made_at_reach():
    near, far = no_map({"weapon": "pike"}), no_map({"weapon": "pike"})
    near.lunge("anne", "bert", MISS)
    with refused("already face to face"):
        near.do("bert", "close_in", against="anne")
    far.lunge("anne", "bert", MISS, at_reach=True)
    far.do("bert", "close_in", against="anne")
    assert far.log == ["bert closes in."]


@pytest.mark.parametrize(("details", "chance"), [({}, 60), ({"distant": True}, 50), ({"ticks": ["far"]}, 40)])
def test_a_shot_is_within_ten_cells_unless_ticked_otherwise(details, chance):
    table = no_map({"weapon": "longbow"})
    table.shoot("anne", "bert", MISS, **details)
    assert table.chance == chance


@pytest.mark.parametrize(("details", "moved"), [({}, 6), ({"cells": 2}, 2)])
def test_a_step_only_counts_cells_and_is_at_full_speed_unless_he_says(details, moved):
    table = no_map()
    with refused("no way there at speed 6"):
        table.do("anne", "step", cells=7)
    table.do("anne", "step", **details)
    assert table["anne"].moved == moved


def test_a_bolting_horse_covers_its_full_gallop():
    table = no_map({"horse": {}, "bolting": True})
    table.end_turn("anne")
    assert table["anne"].moved == 15


def test_a_unit_spreads_its_blows_and_everyone_is_front_rank():
    fighters = player(), player("carl"), foe(), foe("dirk")
    table = Table(*fighters, mapless=True, units=[unit("ours", "anne", "carl"), unit("theirs", "bert", "dirk")])
    table.do("anne", "unit_lunge", PASS, PASS)
    assert [event.who.id for event in table.events if event.kind == "block"] == ["bert", "dirk"]


@pytest.mark.parametrize(("bar", "answer"), [("move", "close_in"), ("attack", "counter")])
def test_an_effect_bars_an_answer_that_moves_or_strikes(bar, answer):
    bound = [{"kind": "own", "stages": [{"name": "Bound", "bars": [bar]}]}]
    table = no_map({"weapon": "pike"}, {"effects": bound})
    table.lunge("anne", "bert", MISS, at_reach=True)
    with refused("An effect prevents that"):
        table.do("bert", answer, against="anne")
