"""House rules, and how such values are stored."""

from dataclasses import dataclass

import pytest
from pydantic import ValidationError

from campaigns.la_rochelle.rules import FightRules, HouseRules
from common.codec import Codec
from common.errors import Refusal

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
        ({"format": 0, "value": {}}, "format"),
        ({"format": "1", "value": {}}, "format"),
        ({"value": {}}, "format"),
        ({"format": 1}, "value"),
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


@dataclass(frozen=True)
class Horse:
    """Format 1 called the speed `pace`, and until format 3 its default was 8."""

    speed: int = 10


def rename_pace(value):
    if "pace" in value:
        value["speed"] = value.pop("pace")
    return value


HORSES = Codec(Horse, upgrades=[rename_pace, lambda value: {"speed": 8} | value])


@pytest.mark.parametrize(
    ("number", "value", "speed"),
    [(1, {"pace": 12}, 12), (1, {}, 8), (2, {"speed": 12}, 12), (2, {}, 8), (3, {}, 10)],
)
def test_a_value_goes_through_every_upgrade_after_its_own_format(number, value, speed):
    stored = {"format": number, "value": dict(value)}
    assert HORSES.load(stored) == Horse(speed)
    assert stored == {"format": number, "value": value}


def test_the_newest_format_is_written_and_a_bare_value_is_taken_to_be_in_it():
    assert HORSES.dump(HORSES.parse('{"format": 1, "value": {}}')) == {"format": 3, "value": {"speed": 8}}
    assert HORSES.read({}) == Horse(10)


@pytest.mark.parametrize(("number", "value"), [(1, {"pace": "fast"}), (2, {"pace": 12})])
def test_an_upgraded_value_is_still_checked(number, value):
    with pytest.raises(ValidationError):
        HORSES.load({"format": number, "value": value})


@pytest.mark.parametrize(("codec", "newest"), [(RULES, 1), (HORSES, 3)])
def test_a_newer_format_is_refused_with_both_numbers(codec, newest):
    with pytest.raises(Refusal) as refused:
        codec.load({"format": 4, "value": {"wings": 2}})
    assert f"stored in format 4, and this Muster Roll reads up to {newest}" in str(refused.value.reason)
