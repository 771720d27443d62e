"""Pikemen hold a breach, a crossbow shoots from the wall, a rider charges, and somebody is hiding."""

import re

from PIL import Image
from playwright.sync_api import expect

from tests.browser.chromium import PHONE


def test_the_defenders_hold_the_breach(visit, open_browser, demo):
    gm = visit("gm", "The breach")
    rider, archer = visit("player1", "The breach"), visit("player2", "The breach", PHONE)
    television = open_browser(demo)
    television.page.goto(share(gm))
    expect(gm.card("Lurking Assassin")).to_contain_text("hidden")

    archer.choose("Reload")
    expect(television.log).to_contain_text("Margot Guiton reloads: Crossbow.")

    # The pikes strike over the rubble in one click, and the guards' blocks roll themselves.
    gm.is_deciding_for("Town pikeman 1")
    gm.fill(gm.decision, Real_die="1 10 10 10")
    gm.choose("Whole unit attacks")
    summary = "Town pikes attack. Hits: 4, blocked: 1, felled: 1."
    expect(rider.log.get_by_text(summary)).to_be_visible()
    expect(rider.log.get_by_text("Town pikeman 1 lunges at Royal guard 1")).to_be_hidden()
    rider.unfold(summary)
    expect(rider.log.get_by_text("Town pikeman 1 lunges at Royal guard 1")).to_be_visible()
    expect(rider.card("Royal guard 3").locator(".health")).to_have_text("Health hurt")
    expect(gm.card("Royal guard 3").locator(".health")).to_have_text("Health 2/5")

    # The rider heads up the street, and runs into somebody. Only the GM knows whom.
    rider.tap_cell((3, 2))
    expect(rider.log).to_contain_text("Renaud the Rider is stopped short.")
    expect(gm.decision).to_contain_text("walks into someone hidden: Lurking Assassin")
    for watcher in (rider, archer, television):
        assert "Lurking" not in watcher.page.content()
    gm.choose("Reveal")
    expect(television.token("Lurking Assassin")).to_be_visible()

    # He cuts down from the saddle and misses, but the GM likes his trick.
    rider.tap_cell((3, 4))
    rider.roll(9, "Head 80% · 6")
    gm.unfold("Grant a combination after the roll")
    gm.choose("−1")
    expect(rider.log).to_contain_text("d10 9 −3 head −1 combination = 5 ≤ 5")
    gm.is_deciding_for("Lurking Assassin")
    gm.choose("Take it")
    expect(archer.log).to_contain_text("Lurking Assassin goes down.")

    # The besiegers' turn: ranks close, the captain surrenders, and the crossbowman flees on his own turn.
    gm.press_on_card("Royal guards", "Close ranks")
    expect(gm.log).to_contain_text("Royal guards: the ranks close.")
    gm.press_on_card("Captain Toiras", "Edit")
    gm.press("Surrender", gm.dialog)
    gm.unfold("More", gm.decision)
    gm.choose("Crossbowman")
    gm.is_deciding_for("Crossbowman")
    gm.unfold("More", gm.decision)
    gm.choose("Flee")
    expect(rider.token("Crossbowman")).to_have_count(0)
    gm.choose("Whole unit approaches and attacks")
    expect(television.page.locator("#status")).to_contain_text("Round 3")

    # The map presets the shot's height.
    archer.is_deciding_for("Margot Guiton · your turn")
    archer.unfold("Circumstances: from above −2")
    expect(archer.decision.get_by_role("button", name="Body 90%")).to_be_visible()
    archer.fill(archer.decision, **{"Partly hidden +2": True})
    archer.roll(7, "Body 70%")
    expect(gm.log).to_contain_text("d10 7 −2 from above +2 partly hidden −1 within 10 cells = 6 ≤ 6")

    open_setting(gm, "A link for a TV")
    gm.press("Revoke")
    expect(television.page.get_by_text("no longer open to you")).to_be_visible()


def open_setting(gm, section):
    gm.unfold("GM’s tools")
    gm.press("Map, rules and sharing")
    gm.unfold(section, gm.dialog)


def share(gm):
    open_setting(gm, "A link for a TV")
    gm.press("Make a link")
    link = gm.page.get_by_label("Watching link").input_value()
    gm.page.keyboard.press("Escape")
    return link


def test_a_round_of_twelve_against_twelve_takes_the_gm_three_clicks(visit):
    gm = visit("gm", "The Siege of La Rochelle")
    gm.new_encounter("The press")
    gm.add_foes("pikeman", 12, Side="players", As_one_unit=True)
    gm.add_foes("swordsman", 12, As_one_unit=True)
    gm.choose("Start: Players first")
    gm.is_deciding_for("Pikeman 1")
    before = gm.clicks
    gm.choose("Whole unit approaches and attacks")
    gm.is_deciding_for("Swordsman 1")
    gm.tap_cell((8, 4))
    gm.choose("Whole unit attacks")
    expect(gm.page.locator("#status")).to_contain_text("Round 2")
    expect(gm.log.get_by_text("attack. Hits: 6")).to_have_count(2)
    assert gm.clicks - before == 3


def test_the_gm_paints_labels_and_lays_a_picture(visit, tmp_path):
    gm, player = visit("gm", "A duel"), visit("player1", "A duel")
    gm.fill(Paint=True)
    gm.drag((1, 5), (4, 5))
    expect(player.page.locator("#ground .walls")).to_have_attribute(
        "d", re.compile("M40 200.*M80 200.*M120 200.*M160 200")
    )
    gm.fill(Label=True)
    gm.fill(Text_of_the_label="<b>Well</b>")
    gm.tap_cell((6, 6))
    expect(player.page.locator("#ground .labels")).to_contain_text("<b>Well</b>")

    Image.new("RGB", (120, 80), "olive").save(tmp_path / "yard.png")
    open_setting(gm, "Map")
    gm.page.get_by_label("Picture").set_input_files(tmp_path / "yard.png")
    gm.fill(gm.dialog, Width_in_cells=31)
    gm.press("Lay it under the grid")
    expect(gm.dialog.get_by_label("Width in cells")).to_have_value("31")
    gm.press("Change the map")
    expect(gm.dialog).to_be_hidden()
    picture = player.page.request.get(player.page.locator("#ground image").get_attribute("href"))
    assert picture.headers["content-type"] == "image/webp"


def test_a_fight_runs_with_no_map(visit):
    gm = visit("gm", "The Siege of La Rochelle", PHONE)
    gm.new_encounter("In the mind’s eye", Play_with_no_map=True)
    gm.add_foes("pikeman", Side="players")
    gm.add_foes("swordsman", 2)
    gm.choose("Start: Players first")
    expect(gm.page.locator("#map")).to_be_hidden()
    gm.press_on_card("Swordsman 2", "Select")
    expect(gm.decision.get_by_role("button", name="Swordsman 2", pressed=True)).to_be_visible()
    gm.fill(gm.decision, At_reach=True)
    gm.roll(10, "Body 40%")
    gm.is_deciding_for("Swordsman 2")
    gm.choose("Close in")
    gm.fill(gm.decision, Behind=True)
    gm.roll(1, "Body 50%")
    expect(gm.log).to_contain_text("hit from behind")
