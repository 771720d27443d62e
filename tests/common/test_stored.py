"""House rules, and how such values are stored."""

import pytest
from pydantic import ValidationError

from campaigns.la_rochelle.rules import FightRules, HouseRules
from common.codec import Codec

RULES = Codec(HouseRules)


def test_the_defaults_never_change_since_stored_values_leave_them_out():
    assert vars(RULES.read({})) == {
        "starting_points": 10,
        "typed_dice": False,
        "counter_long_when_adjacent": False,
        "behind": "turn_start",
        "hide_foe_numbers": False,
        "hide_odds": False,
    }


def test_a_stored_value_carries_its_format_and_comes_back_the_same():
    rules = HouseRules(behind="gm")
    assert RULES.dump(rules) == {"format": 1, "value": {"behind": "gm"}}
    assert RULES.load(RULES.dump(rules)) == rules


@pytest.mark.parametrize(
    ("stored", "place"),
    [
        ({"format": 2, "value": {}}, "format"),
        ({"format": 1, "value": {"luck": True}}, "luck"),
        ({"format": 1, "value": {"starting_points": "10"}}, "starting_points"),
        ({"format": 1, "value": {"starting_points": 201}}, "starting_points"),
    ],
)
def test_another_format_an_unknown_key_or_a_wrong_value_is_not_loaded(stored, place):
    with pytest.raises(ValidationError, match=place):
        RULES.load(stored)


def test_a_fight_copies_only_the_rules_that_bear_on_it():
    assert HouseRules(behind="position", starting_points=20).for_fights == FightRules(behind="position")
