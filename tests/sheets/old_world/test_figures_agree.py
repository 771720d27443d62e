"""What armour and effects change is the same wherever it is shown or rolled."""

from common.dice import ListedDice
from sheets.effects import services
from sheets.old_world import copies
from sheets.old_world.rules.effects import Effect
from sheets.old_world.rules.profile import target_of
from tests.support.effects import keep
from tests.support.old_world.characters import equipped, give, set_body
from tests.support.people import words


def test_heavy_armour_counts_in_an_effects_test_of_agility(gm, greta):
    give(gm, greta, "mail-shirt")
    (bearer,) = services.bearers(gm.member, [greta.pk])
    assert bearer.subject.target("ag", 0, "condition").total == target_of(equipped(greta).profile, "ag").total == 20


def test_an_effect_takes_a_test_below_nought_as_it_does_in_a_fight(gm, greta):
    services.give(gm.member, "blinded", [greta.pk])
    target = target_of(equipped(greta).profile, "bs")
    assert (target.base, target.total, target.chance) == (30, -20, 0)


def test_conjured_armour_and_a_mutation_count_on_the_sheet_the_grid_and_the_copies(gm, campaign, ilvarin):
    set_body(ilvarin, effects=(Effect("aethyric_armour", amount=2),))
    services.give(gm.member, keep(gm.member, "Horn", changes=[["armour", 5]]), [ilvarin.pk], dice=ListedDice())
    assert {words(each) for each in gm.page("sheet", ilvarin).select("#armour dd")} == {"7"}
    assert "7" in [words(each) for each in gm.page("party", campaign).select("td")]
    assert {points for _name, _band, points in copies.filled(equipped(ilvarin))["locations"]} == {7}
    assert "head 7" in gm.reads("sheet_for_forum", ilvarin)
