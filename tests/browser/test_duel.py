"""From an empty server to a duel that a GM at a desk and a player on a phone both watch."""

import json
import subprocess

from playwright.sync_api import expect

from tests.browser.chromium import PHONE
from tests.support.server import MUSTER


def test_a_gm_and_a_player_play_a_duel(empty_server, open_browser, tmp_path):
    gm, player = open_browser(empty_server), open_browser(empty_server, PHONE)
    invitation = start_campaign(gm, empty_server.first_account_link)
    sheet = build_character(player, invitation)
    set_up_duel(gm)
    player.follow("The Siege")
    expect(player.page.get_by_text("Behind the chapel")).to_have_count(0)
    gm.choose("Start: Players first")
    player.follow("Behind the chapel")
    fight(gm, player)

    player.page.goto(sheet)
    expect(player.page.locator("#vitals")).to_contain_text("3/5")
    expect(player.page.get_by_label("Shield strength")).to_have_value("7")
    expect(player.page.get_by_label("Leg wounds")).to_have_value("1")
    expect(player.page.get_by_role("button", name="Take back a raise")).to_have_count(0)

    gm.unfold("GM’s tools")
    with gm.page.expect_download() as download:
        gm.follow("Export the fight file")
    download.value.save_as(tmp_path / "duel.json")
    replayed = subprocess.run([MUSTER, "replay", "--json", tmp_path / "duel.json"], capture_output=True, check=True)
    fighters = json.loads(replayed.stdout)["fighters"].values()
    assert [(each["health"], each["state"], each["shield"]) for each in fighters] == [(3, "up", 7), (-4, "dead", None)]


def start_campaign(gm, first_account_link):
    gm.page.goto(first_account_link)
    gm.sign_up("Tréville", "Make my account")
    gm.fill(Campaign_name="The Siege")
    gm.press("Start as its GM")
    gm.follow("House rules")
    gm.fill(Players_may_type_in_real_dice=True)
    gm.press("Save")
    expect(gm.notice).to_contain_text("Saved")
    gm.follow("People")
    gm.press("Make a link")
    expect(gm.page.get_by_role("img", name="QR code of the link")).to_be_visible()
    invitation = gm.page.get_by_label("Invitation link").input_value()
    gm.follow("Play")
    return invitation


def build_character(player, invitation):
    page = player.page
    page.goto(invitation)
    player.sign_up("Фёдор", "Sign up and join")
    player.fill(Name_of_a_new_character="Gaston")
    player.press("Create character")
    for stat, cost in [("Melee", 1), ("Melee", 2), ("Melee", 3), ("Health", 1), ("Piety", 1)]:
        player.press(f"Raise {stat} for {cost}")
    expect(page.locator("#points")).to_have_text("2")
    expect(page.get_by_role("button", name="Raise Melee for 4")).to_be_disabled()
    player.press("Raise Health for 2")
    player.press("Take back a raise: Piety")
    expect(page.locator("#points")).to_have_text("1")
    player.fill(Weapon="sword", Off_hand="shield", Armour="1")
    expect(page.locator("#vitals")).to_contain_text("Speed on foot5")
    player.fill(Roll_modifier=-2, Real_die=8)
    player.press("Roll: Melee, 60%")
    expect(player.log).to_contain_text("Gaston tests Melee: success. d10 8 −2 modifier = 6 ≤ 6 (80%) typed")
    return page.url


def set_up_duel(gm):
    expect(gm.log).to_contain_text("Gaston tests Melee")
    gm.new_encounter("Behind the chapel")
    gm.press("Add fighters")
    gm.press("Add characters")
    gm.press("Add fighters")
    gm.unfold("A quick foe", gm.dialog)
    gm.fill(gm.dialog, Name="Henri", Health=5, Melee=5, Weapon="sword")
    gm.press("Add this foe")
    expect(gm.token("Henri")).to_have_attribute("data-cell", "9,4")
    gm.drag((9, 4), (8, 4))
    expect(gm.token("Henri")).to_have_attribute("data-cell", "8,4")


def fight(gm, player):
    # Round 1. A finger previews a step before it takes it; an attack is the target, then the zone.
    player.is_deciding_for("Gaston · your turn")
    player.tap_cell((7, 4))
    player.choose("Step here")
    expect(gm.token("Gaston")).to_have_attribute("data-cell", "7,4")
    player.fill(player.decision, A_line_to_go_with_your_action="For the queen!", Real_die=6)
    before = player.clicks
    player.tap_cell((8, 4))
    player.choose("Weapon arm 90% · 3")
    assert player.clicks - before == 2
    for watcher in (gm, player):
        expect(watcher.log).to_contain_text("For the queen!")
        expect(watcher.log).to_contain_text("hit. d10 6 −3 weapon arm = 3 ≤ 6 (90%)")
    expect(player.decision.get_by_label("A line to go with your action")).to_be_empty()

    # The GM blocks, thinks better of it, and undoes it. The die stays in sight.
    gm.roll(2, "Weapon block 50%")
    expect(player.log).to_contain_text("Henri blocks Gaston")
    gm.choose("Undo")
    expect(player.log.locator(".undone")).to_contain_text("d10 2 ≤ 5")
    gm.roll(9, "Weapon block 50%")
    expect(player.log).to_contain_text("Henri is struck (weapon arm). Health 5 → 2.")
    gm.roll(1, "Body 40% · 2")
    player.roll(8, "Shield block 80%")
    expect(player.decision).to_contain_text("Shield 7")

    # Round 2. Gaston misses, Henri's counter misses, and his lunge finds the legs.
    player.roll(10, "Body 60% · 3")
    gm.roll(10, "Counterattack 40% · 2")
    gm.fill(gm.decision, **{"Modifier (plus is harder)": -2})
    gm.roll(5, "Legs 50% · 2")
    player.choose("Take it")
    expect(gm.log).to_contain_text("Health 5 → 3. damage 3 − 1 armour = 2")
    expect(gm.card("Gaston")).to_contain_text("Speed 2")

    # Round 3 ends it.
    player.roll(3, "Head 60% · 6")
    gm.choose("Take it")
    expect(player.log).to_contain_text("Henri dies.")
    gm.choose("End the fight")
    for watcher in (gm, player):
        expect(watcher.page.locator("#status")).to_contain_text("Over · The field is held by: Players")
