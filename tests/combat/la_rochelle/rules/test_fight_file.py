"""A file's defaults, its queue of dice and its outcome."""

import json

import pytest

from combat.la_rochelle.rules.fight_file import outcome, replay
from combat.rules.fight_file import parse_fight_file
from tests.support.la_rochelle.rules import foe, player, unit

LUNGE = {"by": "anne", "do": "lunge", "target": "bert"}
BLOCK = {"by": "bert", "do": "weapon_block", "against": "anne"}


def played(*commands, fighters=None, **more):
    file = {"format": 1, "rules": "la-rochelle", "fighters": fighters or [player(), foe()], "commands": commands}
    return outcome(replay(parse_fight_file(json.dumps(file | more).encode())))


def test_a_fighter_left_undescribed_has_threes_and_his_fists():
    bare = [{"id": "anne", "side": "players", "at": [0, 0]}, {"id": "bert", "side": "foes", "at": [1, 0]}]
    result = played(LUNGE | {"dice": [3]}, fighters=bare)
    assert result["chances"] == [30]
    assert result["fighters"]["bert"] == {
        "health": 2,
        "state": "up",
        "at": [1, 0],
        "speed": 6,
        "shield": None,
        "horse_health": None,
        "pending": 0,
    }


def test_dice_form_one_queue_so_a_spare_one_serves_a_later_command():
    result = played(LUNGE | {"dice": [1, 2]}, BLOCK | {"dice": [10]})
    assert (result["chances"], result["unused_dice"], result["fighters"]["bert"]["health"]) == ([50, 50], 1, 8)


@pytest.mark.parametrize(
    ("dice", "reason"),
    [([], "A d10 is needed for: Lunge."), ([0], "A d10 cannot show 0."), ([11], "A d10 cannot show 11.")],
)
def test_a_missing_or_impossible_die_refuses_the_command(dice, reason):
    result = played(LUNGE | {"dice": dice})
    assert (result["refused"], result["reason"]) == (1, reason)


def test_a_refused_command_changes_nothing_and_ends_the_replay():
    first = LUNGE | {"dice": [1, 4]}
    result = played(first, LUNGE | {"dice": [1, 1, 1]}, BLOCK)
    assert result == played(first) | {"refused": 2, "reason": "anne has already used this turn’s lunge."}


def test_the_outcome_gives_shield_horse_unit_speed_and_who_has_left():
    fighters = [player(off_hand="shield", shield=8.5, horse={}), player("carl", (1, 1), armour=2), foe(left="fled")]
    anne, _, bert = played(fighters=fighters, units=[unit("pair", "anne", "carl")])["fighters"].values()
    assert (anne["shield"], anne["horse_health"], anne["speed"], bert["left"]) == (8.5, 7, 3, "fled")


def test_those_to_act_are_in_file_order_and_sides_can_name_who_opens():
    result = played(fighters=[player(), foe("zeno", (9, 9)), foe()], sides=["foes", "players"])
    assert result["to_act"] == ["zeno", "bert"]


def test_with_no_map_nobody_is_anywhere():
    assert played(mapless=True)["fighters"]["anne"]["at"] is None
