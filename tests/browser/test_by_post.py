"""Fights in which one player never opens the page. Orders roll the app's own dice, so nothing here depends on those."""

import re

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.chromium import PHONE

FIGHT = "The postern gate"


def leave_orders(renaud):
    """On the sheet, before there is any fight. Then he goes away."""
    renaud.follow("Orders")
    renaud.fill(When_hit="weapon", Of_several_blows="head")
    sentence = "Block with the weapon, head first; counter a miss; seek out the enemy."
    expect(renaud.page.get_by_text(sentence)).to_be_visible()
    renaud.press("Give these orders")
    expect(renaud.page.get_by_text("Given by: player1.")).to_be_visible()
    renaud.page.reload()
    expect(renaud.page.get_by_text(sentence)).to_be_visible()
    assert [each["id"] for each in Axe().run(renaud.page).response["violations"] if each["impact"] != "moderate"] == []
    renaud.page.close()


def set_up(gm):
    gm.unfold("More", gm.decision)
    gm.choose("End the fight")
    gm.follow("The Siege of La Rochelle")
    gm.new_encounter(FIGHT)
    gm.press("Add fighters")
    gm.fill(gm.dialog, Gaston_de_Brissac=False)
    gm.press("Add characters")
    gm.press("Add fighters")
    gm.unfold("A quick foe", gm.dialog)
    # Too clumsy to fell anybody, and too stout to be felled.
    gm.fill(gm.dialog, Name="Henri", Health=40, Melee=0, Weapon="sword")
    gm.press("Add this foe")
    open_orders(gm, "GM’s tools")
    gm.fill(gm.dialog, Orders_for="name:Henri")
    gm.settle()
    gm.fill(gm.dialog, When_hit="never", When_missed="ignore")
    expect(gm.dialog).to_contain_text("Never block; let a miss go; seek out the enemy.")
    gm.press("Give these orders")
    expect(gm.dialog).to_be_hidden()
    gm.choose("Start: Foes first")


def open_orders(person, menu):
    person.page.locator(".tools summary", has_text=menu).click()
    person.press("Standing orders")


def his_orders_answer(gm, margot):
    gm.choose("Renaud the Rider")
    gm.roll(1, "Legs")
    expect(margot.log).to_contain_text("By standing orders: Renaud the Rider")
    margot.is_deciding_for("Margot Guiton · your turn")


def the_gm_skips_him(gm, margot):
    margot.roll(1, "Body")
    awaited = gm.page.locator("#awaited")
    expect(awaited.locator("summary")).to_have_text(re.compile(r"Waiting for player1\s+since"))
    gm.unfold("Waiting for", awaited)
    gm.press("Skip: Renaud the Rider")
    expect(margot.page.locator("#status")).to_contain_text("Round 2 · Foes")


def the_foes_are_run(gm, margot):
    status = margot.page.locator("#status")
    gm.choose("Run the foes")
    expect(margot.log).to_contain_text("Henri: standing orders play the turn.")
    expect(status).to_contain_text("Round 2 · Players")
    gm.choose("Undo")
    expect(status).to_contain_text("Round 2 · Foes")
    gm.choose("Run the foes")
    expect(status).to_contain_text("Round 2 · Players")


def the_gm_plays_him(gm, margot):
    gm.choose("Auto-play: Renaud the Rider")
    expect(margot.log).to_contain_text("Renaud the Rider: standing orders play the turn.")
    expect(margot.log).to_contain_text("Renaud the Rider lunges at Henri")
    margot.choose("Reload")


def test_a_fight_is_played_to_its_end_though_one_player_never_opens_it(visit):
    leave_orders(visit("player1", "Renaud the Rider", PHONE, bypass_csp=True))
    gm = visit("gm", "The breach")
    set_up(gm)
    margot = visit("player2", FIGHT, PHONE)
    his_orders_answer(gm, margot)
    the_gm_skips_him(gm, margot)
    the_foes_are_run(gm, margot)
    the_gm_plays_him(gm, margot)
    gm.is_deciding_for("Henri")
    gm.unfold("More", gm.decision)
    gm.choose("Surrender")
    gm.choose("End the fight")
    expect(margot.log).to_contain_text("The field is held by: Players.")


def test_in_old_world_a_player_leaves_orders_in_mid_fight_and_the_gm_plays_on(visit):
    gm, konrad = visit("gm", "Ambush on the forest road"), visit("player1", "Ambush on the forest road", PHONE)
    konrad.choose("End turn")
    open_orders(konrad, "Tools")
    konrad.fill(konrad.dialog, When_hit="parry")
    expect(konrad.dialog).to_contain_text("Parry, else dodge; never spend Fortune;")
    konrad.press("Give these orders")
    konrad.page.close()

    expect(gm.decision).to_contain_text("Waiting for: Posy Bramblefoot")
    gm.choose("Posy Bramblefoot")
    gm.choose("Let the moment pass")
    gm.choose("End turn")
    gm.is_deciding_for("Goblin 1")
    gm.fill(gm.decision, Real_dice="1")
    gm.choose("Aim + Attack")
    expect(gm.log).to_contain_text("By standing orders: Konrad Roth")
    gm.choose("Undo")
    expect(gm.decision).to_contain_text("Goblin 1 hits")
    expect(gm.decision.get_by_role("button", name="Auto-play: Konrad Roth")).to_be_visible()
