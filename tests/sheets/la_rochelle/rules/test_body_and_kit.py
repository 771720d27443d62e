"""Speed, wounds and what a man holds."""

import pytest

from common.codec import Codec
from common.errors import Refusal
from economy.la_rochelle.rules.weapons import CATALOGUE
from sheets.la_rochelle.rules.profile import (
    MAX_WOUNDS,
    MIN_HEALTH,
    Horse,
    Profile,
    check_kit,
    damage,
    foot_speed,
    kit_summary,
    riding_speed,
    wounded,
)
from sheets.la_rochelle.rules.stats import change_text


@pytest.mark.parametrize(
    ("armour", "speeds"), [(0, [6, 3, 1, 1]), (1, [5, 2, 1, 1]), (2, [4, 2, 1, 1]), (3, [3, 1, 1, 1])]
)
def test_a_leg_wound_halves_speed_after_armour_and_a_second_makes_it_one(armour, speeds):
    assert [foot_speed(Profile(armour=armour, leg_wounds=wounds)) for wounds in range(4)] == speeds


@pytest.mark.parametrize(("armour", "barding", "speeds"), [(0, 0, [6, 9, 12, 15]), (3, 2, [6, 9, 10, 10])])
def test_riding_caps_what_armour_and_barding_leave_of_fifteen(armour, barding, speeds):
    assert [riding_speed(Profile(armour=armour, riding=rank), Horse(armour=barding)) for rank in range(4)] == speeds


@pytest.mark.parametrize(("zone", "dealt"), [("body", 1), ("legs", 1), ("head", 4), ("horse", 2), ("horse_head", 5)])
def test_a_man_is_covered_by_his_armour_and_a_horse_by_its_barding(zone, dealt):
    assert damage(CATALOGUE["sword"], zone, Profile(armour=2, horse=Horse(armour=1))).dealt == dealt


@pytest.mark.parametrize(
    ("zone", "field"), [("weapon_arm", "weapon_arm_wounds"), ("off_arm", "off_arm_wounds"), ("legs", "leg_wounds")]
)
def test_a_limb_is_wounded_only_if_damage_got_through(zone, field):
    assert wounded(Profile(), zone, 0) == Profile()
    assert wounded(Profile(), zone, 2) == Profile(health=1, max_health=3, **{field: 1})


@pytest.mark.parametrize("zone", ["legs", "horse"])
def test_a_wound_leaves_numbers_that_can_be_stored_however_extreme_they_were(zone):
    hurt = wounded(Profile(health=MIN_HEALTH, leg_wounds=MAX_WOUNDS, horse=Horse(health=MIN_HEALTH)), zone, 3)
    codec = Codec(Profile)
    assert codec.load(codec.dump(hurt)) == hurt


@pytest.mark.parametrize(
    ("kit", "summary"),
    [
        ({}, "Fists"),
        ({"weapon": "sword", "off_hand": "shield"}, "Sword + Shield"),
        ({"weapon": "axe", "off_hand": "dagger"}, "Axe + Dagger"),
        ({"weapon": "pike", "off_hand": "shield"}, "Pike"),
        ({"weapon": "sling", "off_hand": "dagger"}, "Sling"),
    ],
)
def test_the_off_hand_counts_unless_the_weapon_takes_both(kit, summary):
    check_kit(Profile(**kit), CATALOGUE)
    assert str(kit_summary(Profile(**kit), CATALOGUE)) == summary


@pytest.mark.parametrize(
    ("kit", "reason"),
    [
        ({"weapon": "shield"}, "A shield goes in the off hand"),
        ({"spare": "shield"}, "A shield goes in the off hand"),
        ({"spare": "wand"}, "There is no weapon “wand”"),
        ({"off_hand": "pike"}, "needs both hands"),
    ],
)
def test_impossible_kit_is_refused(kit, reason):
    with pytest.raises(Refusal, match=reason):
        check_kit(Profile(**kit), CATALOGUE)


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (("health", 2, -1), "Health 2 → −1"),
        (("shield", 10.0, 8.5), "Shield strength 10 → 8.5"),
        (("off_hand", None, "shield"), "Off hand — → Shield"),
        (("horse", None, {"health": 7, "armour": 1}), "Horse — → Light barding (7)"),
    ],
)
def test_a_change_is_put_into_words(change, words):
    assert str(change_text(*change)) == words
