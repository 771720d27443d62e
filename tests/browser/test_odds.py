"""Knowing the odds: the charts, and who may die."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.chromium import PHONE


def chart_of(person, choice=None):
    person.unfold("Odds", person.decision)
    if choice:
        person.decision.get_by_label("The odds of").select_option(label=choice)
    return person.page.locator("#chart")


def test_a_player_weighs_a_defence_until_the_gm_turns_the_charts_off(visit):
    gm, player = visit("gm", "A duel"), visit("player1", "A duel", PHONE)
    expect(player.page.locator("#chart table")).to_have_count(0)
    expect(chart_of(player).get_by_role("row", name="Stopped")).to_be_visible()
    expect(chart_of(player, "Take it").get_by_role("row")).to_have_text(["Damage 2 100%"], use_inner_text=True)

    gm.unfold("GM’s tools")
    gm.press("Map, rules and sharing")
    gm.unfold("Rules of this fight", gm.dialog)
    gm.fill(gm.dialog, Hide_the_charts_of_odds_from_players=True)
    gm.press("Change the rules")
    expect(player.page.locator("#odds")).to_have_count(0)


def test_an_open_chart_follows_the_choice_and_the_fight_and_fits_a_phone(visit):
    # The policy would stop axe's own script.
    player = visit("player1", "Ambush on the forest road", PHONE, bypass_csp=True)
    chart = chart_of(player, "All-out attack")
    expect(chart).to_contain_text("What happens to: Goblin 1")
    expect(chart).to_contain_text("Goblin 1 parries")
    expect(chart.get_by_role("list", name="Wounds lost").get_by_role("listitem").first).to_be_in_viewport()
    assert chart.evaluate("chart => chart.scrollWidth <= chart.clientWidth")
    assert Axe().run(player.page, context="#odds").response["violations"] == []

    player.press("Orc", player.decision)
    expect(chart).to_contain_text("What happens to: Orc")


def test_the_gm_sees_who_may_die_before_the_clock_moves(visit):
    gm = visit("gm", "The Road to Grünwald")
    gm.page.goto(gm.page.url + "party/")
    ahead = gm.page.locator("#ahead")
    expect(ahead).to_have_text("Nobody can die in the next 1 d.")
    gm.unfold("Who eats and drinks")
    gm.page.locator("#regimens li", has_text="Greta").get_by_label("Water").select_option("none")
    gm.fill(How_long=15)
    expect(ahead).to_contain_text("Chance of death in the next 15 d")
    expect(ahead.get_by_role("listitem")).to_contain_text(["Greta Falkner"])
    gm.fill(How_long=1)
    gm.press("Let time pass")
    expect(gm.page.locator("#roster li", has_text="Greta")).to_contain_text("Chance of death if nothing is done")
    expect(ahead).to_have_text("Nobody can die in the next 1 d.")


@pytest.mark.own_server
def test_the_gm_forecasts_a_fight_cancels_changes_the_foes_and_runs_it_again(visit):
    gm = visit("gm", "A duel", PHONE, bypass_csp=True)
    gm.unfold("GM’s tools")
    gm.follow("Forecast")
    gm.fill(Fights_to_play="10000", Add_from_the_bestiary="knight", How_many=3)
    gm.press("Run the forecast")
    expect(gm.page.get_by_role("progressbar")).to_be_in_viewport()
    wins = gm.page.get_by_role("table", name="Who wins")
    expect(wins.get_by_role("rowheader")).to_have_text(["Players", "Foes", "A draw"], timeout=60_000)
    gm.press("Cancel")
    expect(gm.page.locator("#progress")).to_contain_text("Cancelled")

    gm.fill(Fights_to_play="100", Add_from_the_bestiary="")
    gm.press("Run the forecast")
    expect(gm.page.locator("#progress")).to_contain_text("Fights played: 100.", timeout=60_000)
    expect(gm.page.get_by_role("table", name="Who falls").get_by_role("rowheader")).to_contain_text(["Gaston"])
    expect(gm.page.locator("#earlier")).to_contain_text("Knight ×3")
    assert gm.page.evaluate("document.documentElement.scrollWidth") <= PHONE["viewport"]["width"]
    assert Axe().run(gm.page, context="main").response["violations"] == []


def test_a_player_steps_through_a_fight(visit):
    player = visit("player1", "A duel")
    player.unfold("Tools")
    player.follow("Review the fight")
    gaston = player.token("Gaston de Brissac")
    began = gaston.get_attribute("data-cell")
    player.press("Next step")
    expect(player.page.locator("#this-step")).to_contain_text("steps to H4")
    expect(gaston).to_have_attribute("data-cell", "7,3")
    player.press("Next round")
    expect(player.page.locator("#status")).to_contain_text("Round 2")
    player.page.reload()
    expect(player.page.locator("#status")).to_contain_text("Round 2")
    player.page.keyboard.press("PageUp")
    expect(gaston).to_have_attribute("data-cell", began)
    player.press("Autoplay")
    expect(gaston).to_have_attribute("data-cell", "7,3")
