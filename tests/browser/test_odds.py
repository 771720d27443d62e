"""Knowing the odds: the charts, and who may die."""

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
