"""What an open page does when others act, the network drops, or a finger slips."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import PHONE

PROSE = "A line to go with your action"


def say(person, text):
    person.fill(Say_something=text)
    person.press("Send")


def test_an_update_keeps_what_is_being_typed(visit):
    gm, player = visit("gm", "The breach"), visit("player1", "The breach")
    player.unfold("More", player.decision)
    deed = player.decision.get_by_label("Something else")
    player.fill(player.decision, **{PROSE: "Half a sen"})
    deed.press_sequentially("Kick the")
    gm.choose("Whole unit attacks")
    expect(player.log).to_contain_text("Town pikes attack. Hits")
    player.settle()
    player.page.keyboard.type(" ladder")
    expect(deed).to_have_value("Kick the ladder")
    player.page.reload()
    expect(player.decision.get_by_label(PROSE)).to_have_value("Half a sen")


def test_a_page_says_when_it_is_offline_and_catches_up(visit):
    gm, player = visit("gm", "A duel"), visit("player1", "A duel")
    player.page.context.set_offline(True)
    expect(player.page.get_by_text("Offline.")).to_be_visible()
    player.fill(player.decision, **{PROSE: "Not yet!"})
    player.choose("Take it")
    expect(player.notice).to_contain_text("did not answer")
    gm.choose("Gaston de Brissac")
    gm.choose("Take it")
    player.page.context.set_offline(False)
    expect(player.page.get_by_text("Offline.")).to_be_hidden()
    expect(player.log).to_contain_text("Health 5 → 3")
    player.is_deciding_for("your turn")
    expect(player.decision.get_by_label(PROSE)).to_have_value("Not yet!")


@pytest.mark.own_server
def test_a_page_outlives_a_restart_of_the_server(visit, demo):
    gm, player = visit("gm", "A duel"), visit("player1", "A duel")
    say(gm, "Before")
    expect(player.log).to_contain_text("Before")
    assert demo.stop() == 0
    assert "Error" not in demo.output
    expect(player.page.get_by_text("Offline.")).to_be_visible()
    demo.start()
    say(gm, "After")
    expect(player.log).to_contain_text("After")


def test_a_double_click_rolls_once(visit):
    player = visit("player1", "A duel")
    player.decision.get_by_role("button", name="Shield block").dblclick(delay=120)
    player.is_deciding_for("your turn")
    player.fill(Say_something="/r 1д100")
    player.page.get_by_role("button", name="Send", exact=True).dblclick(delay=120)
    say(player, "Done")
    expect(player.log).to_contain_text("Done")
    expect(player.log.locator(".line", has_text=re.compile(r"^\s*Gaston.*block"))).to_have_count(1)
    expect(player.log.locator(".roll", has_text="1d100")).to_have_count(1)
    player.is_deciding_for("your turn")


def test_a_stale_command_says_why_and_brings_the_fresh_page(visit):
    gm, player = visit("gm", "A duel"), visit("player1")
    player.page.route("**/stream/", lambda route: route.abort())
    player.follow("A duel")
    gm.choose("Gaston de Brissac")
    gm.choose("Take it")
    player.fill(player.decision, **{PROSE: "I raise my shield."})
    player.choose("Shield block")
    expect(player.notice).to_contain_text("The fight has moved on")
    player.is_deciding_for("your turn")
    expect(player.decision.get_by_label(PROSE)).to_have_value("I raise my shield.")


def test_removal_and_signing_out_end_a_stream(visit):
    gm, removed = visit("gm", "The Siege of La Rochelle"), visit("player1", "A duel")
    leaver = visit("player2", "A duel")
    gm.follow("People")
    gm.page.once("dialog", lambda box: box.accept())
    gm.press("Remove: player1")
    expect(removed.page.get_by_text("no longer open to you")).to_be_visible()
    other_tab = visit("player2")
    other_tab.unfold("player2")
    other_tab.press("Sign out")
    expect(leaver.page.get_by_text("no longer open to you")).to_be_visible()


def test_two_people_read_one_log_in_two_languages(visit):
    gm, player = visit("gm", "A duel"), visit("player1", "A duel", PHONE, locale="ru-RU")
    gm.choose("Gaston de Brissac")
    gm.choose("Take it")
    expect(gm.log).to_contain_text("Health 5 → 3")
    expect(player.log).to_contain_text("Здоровье 5 → 3")


def test_a_panel_that_failed_to_load_is_asked_for_again(visit):
    gm, player = visit("gm", "A duel"), visit("player1", "A duel")
    player.choose("Take it")
    # With a fold open, the pushed panel will not do.
    player.unfold("More", player.decision)
    expect(player.decision.get_by_label("Something else")).to_be_visible()
    player.page.route("**/panel/*", lambda route: route.abort(), times=1)
    gm.choose("Undo")
    expect(player.notice).to_contain_text("did not answer")
    player.is_deciding_for("your response")


def test_a_panel_comes_with_the_push_and_is_not_asked_for(visit):
    gm, player, asked = visit("gm", "A duel"), visit("player1", "A duel"), []
    player.page.on("request", lambda request: asked.append(request.url))
    gm.choose("Gaston de Brissac")
    gm.choose("Take it")
    player.is_deciding_for("your turn")
    assert [each for each in asked if "/panel/" in each or "/waiting/" in each] == []


def test_a_secret_draft_comes_back_secret(visit):
    gm = visit("gm", "A duel")
    gm.fill(Say_something="The priest is a spy", Only_GMs_see_it=True)
    gm.page.reload()
    expect(gm.page.get_by_label("Say something")).to_have_value("The priest is a spy")
    expect(gm.page.get_by_label("Only GMs see it")).to_be_checked()


def test_a_deed_half_typed_outlives_the_loss_of_the_turn_but_not_its_sending(visit):
    gm, player = visit("gm", "A duel"), visit("player1", "A duel")
    player.choose("Take it")
    player.unfold("More", player.decision)
    player.fill(player.decision, Something_else="Kick the ladder")
    expect(gm.log).to_contain_text("takes the blow")
    gm.choose("Undo")
    player.is_deciding_for("your response")
    player.choose("Take it")
    player.unfold("More", player.decision)
    player.decision.get_by_label("Something else").press("Enter")
    expect(gm.log).to_contain_text("Gaston de Brissac: Kick the ladder")
    gm.is_deciding_for("Henri")
    gm.choose("End turn")
    player.is_deciding_for("your turn")
    player.unfold("More", player.decision)
    expect(player.decision.get_by_label("Something else")).to_be_empty()


def test_a_retry_after_a_lost_answer_makes_one_character_and_says_so(visit):
    player = visit("player1", "The Siege of La Rochelle")
    player.page.route("**/characters/new/", lambda route: (route.fetch(), route.abort()), times=1)
    player.fill(Name_of_a_new_character="Planchet")
    player.press("Create character")
    expect(player.notice).to_contain_text("did not answer")
    player.press("Create character")
    expect(player.notice).to_contain_text("not done twice")
    expect(player.page.get_by_label("Name of a new character")).to_be_empty()
    expect(player.page.get_by_role("link", name="Planchet")).to_have_count(1)
