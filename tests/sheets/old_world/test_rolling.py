"""Tests on the sheet, Fortune, and the GM's calls."""

import re

from common.dice import ListedDice
from sheets.models import Call, SkillTest
from sheets.old_world.rules.compendium import CORE
from sheets.old_world.rules.skill_purposes import PURPOSES
from sheets.old_world.services import rolls
from tests.support.old_world.characters import give, made, set_body, set_rules, sheet_of
from tests.support.old_world.pressing import at, button, log, press
from tests.support.people import refusal, soup, words


def roll(person, character, test, die, **more):
    return words(soup(person.do("roll_test", character, test=test, die=die, **more).text))


def test_the_sheet_shows_both_profiles_and_explains_what_armour_and_load_cost(gm, player, greta):
    give(gm, greta, "mail-shirt")
    workings = at(player, "sheet", greta, ".workings li")
    assert "Weapon Skill 30 +5 advance = 35" in workings
    assert "Agility 30 −10 mail = 20" in workings
    assert "load = " in workings
    assert (
        at(player, "advance", greta, ".profiles table:first-child tr")[:62]
        == "WS BS S T Starting 30 30 30 30 Scheme +10 +10 – – Taken +5 – –"
    )


def test_the_sheet_shows_each_weapons_chance_and_damage_and_the_armour_on_each_location(gm, player, greta):
    give(gm, greta, "mail-shirt")
    assert "Unarmed d10 −1 35%" in at(player, "sheet", greta, ".strikes li")
    assert re.search(r"head \d arms \d body [23] legs \d", at(player, "sheet", greta, "#armour"))


def test_every_shipped_skill_says_what_it_is_for(player, greta):
    assert PURPOSES.keys() == CORE.skills.keys()
    assert "Avoid one blow a round" in player.reads("entry", greta.campaign, "skills", "dodge-blow")


def test_the_party_grid_shows_the_sheets_chances_and_only_a_gm_can_press_them(gm, player, greta):
    give(gm, greta, "mail-shirt")
    assert at(player, "party", greta.campaign, "#grid td").split()[:5] == ["35", "30", "30", "30", "20"]
    assert not player.page("party", greta.campaign).select("#grid button")
    gm.submit(gm.page("party", greta.campaign).select_one("#grid [name=test][value=ag]"))
    assert "Agility" in at(player, "campaign", greta.campaign, "#prompts")
    assert at(gm, "campaign", greta.campaign, "#prompts") == ""


def test_every_skill_and_characteristic_on_the_sheet_rolls_with_one_press(player, greta):
    buttons = player.page("sheet", greta).select("#rolling button")
    assert len(buttons) == 8 + 21 + 3
    assert {player.submit(each).status_code for each in buttons} == {200}


def test_a_roll_takes_its_difficulty_modifier_and_ticks_and_shows_its_degrees(other_player, ilvarin):
    tick = other_player.page("sheet", ilvarin).select_one("#skill-perception [name=tick]")["value"]
    assert roll(other_player, ilvarin, "perception", "9", difficulty=-20, modifier="+5", tick=tick) == (
        "Ilvarin tests Perception: success (degrees: 2). d100 9 ≤ 30 (35 +10 Excellent Vision −15 modifier)"
    )


def test_two_noughts_are_a_hundred(player, greta):
    assert "d100 100 > 35" in roll(player, greta, "ws", "00")


def test_fortune_rerolls_a_failure_once_at_the_same_target(player, greta):
    roll(player, greta, "gossip", "90", difficulty=10)
    offer = button(player.page("sheet", greta), "Reroll with Fortune (3) 40%")
    assert "d100 41 > 40 (30 +10 Routine)" in words(soup(player.submit(offer, die="41").text))
    assert (sheet_of(greta).body.fortune, at(player, "sheet", greta, "#prompts")) == (2, "")
    assert "only once" in refusal(player.submit(offer))


def test_fortune_is_not_offered_for_a_pass_an_older_test_or_with_none_left(player, greta):
    roll(player, greta, "ws", "90")
    older = button(player.page("sheet", greta), "Reroll")
    roll(player, greta, "ws", "1")
    assert (at(player, "sheet", greta, "#prompts"), player.submit(older).status_code) == ("", 409)
    roll(player, greta, "ws", "90")
    offer = button(player.page("sheet", greta), "Reroll")
    set_body(greta, fortune=0)
    assert (at(player, "sheet", greta, "#prompts"), refusal(player.submit(offer))) == (
        "",
        "There is no Fortune left today.",
    )
    assert SkillTest.objects.count() == 1


def test_a_failure_can_be_let_stand_and_a_new_day_refills_fortune(gm, player, campaign, greta):
    set_body(greta, fortune=1)
    roll(player, greta, "ws", "90")
    press(player, "sheet", greta, "Let it stand")
    assert (at(player, "sheet", greta, "#prompts"), sheet_of(greta).body.fortune) == ("", 1)
    press(gm, "party", campaign, "New day")
    assert sheet_of(greta).body.fortune == 3


def test_an_open_call_waits_on_each_sheet_until_it_is_rolled(gm, player, other_player, campaign, greta, ilvarin):
    press(gm, "party", campaign, "Call openly", test="perception", difficulty="-10", reason="A twig snaps.")
    assert "Perception, −10 Challenging. The GM calls for a test. A twig snaps." in at(
        player, "sheet", greta, "#prompts"
    )
    assert at(other_player, "sheet", greta, "#prompts") == ""
    assert "d100 20 ≤ 20 (30 −10 Challenging)" in press(player, "sheet", greta, "Roll 20%", "#prompts", die="20")
    assert ("Greta" in at(gm, "party", campaign, "#calls"), "Ilvarin" in at(gm, "party", campaign, "#calls")) == (
        False,
        True,
    )
    press(gm, "party", campaign, "Roll for them")
    assert (at(gm, "party", campaign, "#calls"), "Ilvarin tests Perception" in log(player, campaign)) == ("", True)


def test_a_call_can_be_for_some_and_can_be_called_off(gm, other_player, player, campaign, greta, ilvarin):
    press(gm, "party", campaign, "Call openly", who=[greta.pk])
    waiting = button(player.page("sheet", greta), "Roll", "#prompts")
    assert at(other_player, "sheet", ilvarin, "#prompts") == ""
    press(gm, "party", campaign, "Call it off")
    assert refusal(player.submit(waiting)) == "That test is over already."
    assert "The GM calls the test off. Not rolled: Greta." in log(player, campaign)


def test_one_who_lacks_an_advanced_skill_is_not_waited_for(gm, campaign, greta, ilvarin):
    press(gm, "party", campaign, "Call openly", test="read-write")
    assert "Greta is untrained and cannot try: Read/Write." in log(gm, campaign)
    assert [each.character for each in SkillTest.objects.all()] == [ilvarin]
    assert "none of them has it" in refusal(gm.post("call_test", campaign, who=greta.pk, test="sail"))


def test_a_secret_test_changes_nothing_that_a_player_is_sent(gm, other_player, campaign, greta, ilvarin):
    pages = [("sheet_stream", ilvarin), ("party_stream", campaign), ("campaign_stream", campaign)]
    before = [other_player.html(*page) for page in pages]
    press(gm, "party", campaign, "Roll in secret", against="foe", foe="Cultist", foe_target="40")
    roll(gm, ilvarin, "wp", "99", secret="on")
    assert [other_player.html(*page) for page in pages] == before
    assert "Not counted: +10 Excellent Vision, by eye." in log(gm, campaign)
    assert "Ilvarin against Cultist" in log(gm, campaign)


def test_two_characters_both_roll_before_a_reroll_and_the_result_follows_it(
    gm, player, other_player, campaign, greta, ilvarin
):
    press(
        gm,
        "party",
        campaign,
        "Call openly",
        who=[greta.pk],
        test="silent-move",
        against=ilvarin.pk,
        their_test="perception",
    )
    press(player, "sheet", greta, "Roll", "#prompts", die="60")
    assert button(player.page("sheet", greta), "Reroll").has_attr("disabled")
    assert "both sides roll" in refusal(player.post("reroll", greta, which=greta.tests.get().pk))
    assert "the winner is Ilvarin" in press(other_player, "sheet", ilvarin, "Roll", "#prompts", die="30")
    assert "Greta against Ilvarin: the winner is Greta." in press(player, "sheet", greta, "Reroll", die="5")


def test_a_foes_roll_is_kept_from_players_by_the_house_rule(gm, player, campaign, greta):
    set_rules(campaign, typed_dice=True, hide_foe_numbers=True)
    rolls.call(gm.member, [greta.pk], "s", against=rolls.Foe("Ogre", 67), dice=ListedDice([61]))
    assert "nobody wins" in press(player, "sheet", greta, "Roll", "#prompts", die="25")
    assert ["61 ≤ 67" in log(each, campaign) for each in (gm, player)] == [True, False]


def test_the_gms_opposed_roll_is_shown_only_when_everybody_has_rolled(gm, player, other_player, campaign, greta):
    hans = made(other_player, "Hans")
    rolls.call(gm.member, [greta.pk, hans.pk], "s", against=rolls.Foe("Ogre", 67), dice=ListedDice([61]))
    for person, character in ((player, greta), (other_player, hans)):
        assert ["61 ≤ 67" in log(each, campaign) for each in (gm, player)] == [True, False]
        press(person, "sheet", character, "Roll", "#prompts", die="25")
    assert log(player, campaign).count("61 ≤ 67") == 1


def test_a_faulty_call_names_its_fault(gm, campaign, greta):
    def why(**fields):
        return refusal(gm.post("call_test", campaign, **{"who": greta.pk, "test": "ws"} | fields))

    assert why(who=[]) == "Tick at least one character."
    assert why(against=greta.pk) == "Greta cannot be on both sides of the test."
    assert why(against="foe") == "Give the opponent a name, and a target to roll under."
    assert why(who="elsewhere") == "There is nobody like that in this campaign."


def test_settled_calls_are_cleared_away(gm, player, greta):
    for _ in range(3):
        rolls.call(gm.member, [greta.pk], "ws")
        press(player, "sheet", greta, "Roll", "#prompts", die="1")
    assert Call.objects.count() == 2
