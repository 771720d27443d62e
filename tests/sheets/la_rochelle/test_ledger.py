"""Points: buying, taking back and awarding."""

from dataclasses import replace

import pytest

from sheets import services
from tests.support.people import accepted, fresh, refusal, set_house_rules, words


@pytest.fixture
def novice(player, campaign):
    player.do("new_character", campaign, name="Novice")
    return campaign.characters.get(name="Novice")


def button(person, character, stat, action):
    return person.page("sheet", character).select_one(f"#stat-{stat} [hx-post$='/{action}/']")


def press(person, character, stat, action):
    return accepted(person.submit(button(person, character, stat, action)))


def amounts(character):
    return list(character.ledger.order_by("id").values_list("amount", flat=True))


def test_a_new_character_gets_the_house_rules_points(player, campaign):
    set_house_rules(campaign, starting_points=17)
    response = player.do("new_character", campaign, name="Anne")
    anne = campaign.characters.get()
    assert (response["HX-Redirect"], anne.owner, amounts(anne)) == (anne.get_absolute_url(), player.user, [17])


def test_a_campaign_holds_only_so_many_characters(player, campaign, novice, monkeypatch):
    monkeypatch.setattr(services, "MAX_CHARACTERS", 1)
    assert "at most 1" in refusal(player.post("new_character", campaign, name="Anne"))


def test_each_raise_costs_more_until_the_points_run_out(player, novice):
    for _ in range(4):
        press(player, novice, "melee", "raise")
    assert (fresh(novice).sheet.melee, amounts(novice)) == (7, [10, -1, -2, -3, -4])
    assert words(player.page("sheet", novice).select_one("#points")) == "0"
    assert button(player, novice, "melee", "raise").has_attr("disabled")
    assert "Not enough points" in refusal(player.post("raise_stat", novice, stat="melee", seen=7))


def test_a_skill_stops_at_its_cap(player, novice):
    for _ in range(3):
        press(player, novice, "piety", "raise")
    assert button(player, novice, "piety", "raise") is None
    assert "cap of 3" in refusal(player.post("raise_stat", novice, stat="piety", seen=3))


def test_the_same_button_in_two_tabs_buys_one_raise(player, novice):
    shown = button(player, novice, "health", "raise")
    accepted(player.submit(shown))
    assert "is now 4" in refusal(player.submit(shown))
    assert amounts(novice) == [10, -1]


def test_a_take_back_returns_what_was_paid(player, novice):
    for action in ("raise", "raise", "take-back", "take-back"):
        press(player, novice, "health", action)
    assert (amounts(novice), fresh(novice).sheet) == ([10, -1, -2, 2, 1], novice.sheet)
    assert "no raise to take back" in refusal(player.post("take_back_raise", novice, stat="health", seen=3))


@pytest.mark.parametrize(("hurt", "rested", "after"), [(0, 0, 0), (1, 0, 1), (2, 0, 2), (4, 0, 4), (1, 2, 5)])
def test_raises_that_are_taken_back_and_bought_again_heal_nothing(player, novice, hurt, rested, after):
    def twice(action, healed):
        for _ in range(2):
            press(player, novice, "health", action)
        novice.refresh_from_db()
        novice.sheet = replace(novice.sheet, health=novice.sheet.health + healed)
        novice.save()

    twice("raise", hurt - 5)
    twice("take-back", rested)
    twice("raise", 0)
    assert (novice.sheet.health, novice.sheet.max_health) == (after, 5)


def test_a_raise_that_was_never_paid_for_returns_nothing(player, gaston):
    press(player, gaston, "melee", "take-back")
    assert gaston.points == 10


def test_after_the_first_fight_only_the_gm_takes_back_a_raise(gm, player, novice, scene):
    press(player, novice, "melee", "raise")
    scene.bring(novice)
    scene.add("Henri")
    assert button(player, novice, "melee", "take-back")
    scene.start().order("end_fight")
    assert button(player, novice, "melee", "take-back") is None
    assert "only the GM" in refusal(player.post("take_back_raise", novice, stat="melee", seen=4))
    press(gm, novice, "melee", "take-back")
    assert novice.points == 10


def test_an_award_shows_with_its_reason_on_the_sheet_and_in_the_log(gm, player, campaign, novice):
    gm.submit(gm.page("sheet", novice).select_one("#award"), amount=3, reason="Held the gate")
    assert novice.points == 13
    assert "Held the gate" in words(player.page("sheet", novice).select_one("#ledger"))
    assert "+3: Held the gate" in player.reads("campaign_log", campaign)


@pytest.mark.parametrize(("amount", "reason"), [(0, "Nothing"), (201, "Much"), (-11, "Debt"), (1, " ")])
def test_an_award_needs_a_reason_and_a_sensible_amount(amount, reason, gm, novice):
    assert refusal(gm.post("award", novice, amount=amount, reason=reason))
    assert amounts(novice) == [10]


def test_a_repeated_award_is_given_once(gm, novice):
    for _ in range(2):
        gm.do("award", novice, amount=2, reason="Valour", key="same")
    assert novice.points == 12
