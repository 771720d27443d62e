"""A GM and a player on a phone spend an evening on Play, which they leave only for the fight."""

from playwright.sync_api import expect

from tests.browser.chromium import PHONE
from tests.browser.person import costing

CAMPAIGN = "The Road to Grünwald"


def talk_and_roll(gm, player):
    gm.fill(Say_something="A cart blocks the road.")
    gm.page.get_by_label("Say something").press("Control+Enter")
    expect(player.log).to_contain_text("A cart blocks the road.")

    player.fill(Say_something="/r 2d10+3 shove", Dice=True)
    player.press("Save as a button")
    player.fill(Say_something="Half a thought")
    player.press("shove")
    roll = gm.log.locator(".roll", has_text="shove: 2d10 + 3")
    expect(roll.locator(".working")).to_be_hidden()
    roll.locator("summary").click()
    expect(roll.locator(".working")).to_be_visible()
    expect(player.page.get_by_label("Say something")).to_have_value("Half a thought")
    expect(gm.log).not_to_contain_text("Half a thought")

    gm.page.locator("h2", has_text="Encounters").click()
    gm.page.keyboard.press("/")
    gm.page.keyboard.type("d6+100 omen")
    gm.page.keyboard.press("Enter")
    expect(player.log).to_contain_text("omen: 1d6 + 100")
    expect(gm.dialog).to_be_hidden()


def call_and_answer(gm, player):
    gm.press("Call it off")
    expect(player.page.locator("#prompts")).to_be_empty()
    with costing(gm, 2):
        gm.click(gm.page.locator("#calling > summary"))
        gm.press("Gossip")
    with costing(player, 1):
        player.press("Roll", player.page.get_by_role("region", name="Ilvarin Dawnmere"))
    expect(gm.log.locator(".test-card").last).to_contain_text("Ilvarin Dawnmere tests Gossip")
    gm.press("Roll for them")
    expect(player.log.locator(".test-card").last).to_contain_text("Greta Falkner tests Gossip")


def give(gm, player):
    drawer = player.page.locator("#drawer")
    with costing(player, 3):
        player.press("Card of Ilvarin Dawnmere")
        player.click(drawer.get_by_label("Blanket"))
        player.press("Greta Falkner", drawer)
    expect(drawer.get_by_label("Blanket")).to_have_count(0)
    expect(gm.log).to_contain_text("Blanket")
    player.press("Close", drawer)


def fight(gm, player):
    gm.click(gm.page.locator("#prepared").get_by_role("link", name="The ferry", exact=True))
    gm.page.get_by_role("button", name="Fight: Trouble at the ferry").click()
    expect(gm.decision).to_contain_text("Setting up")
    gm.choose("Start")
    player.follow("Trouble at the ferry")
    player.choose("Roll initiative")
    expect(gm.log).to_contain_text("Ilvarin Dawnmere")
    gm.unfold("More", gm.decision)
    gm.choose("End the fight")
    player.is_deciding_for("The fight is over.")
    gm.follow("Play")
    expect(gm.log).to_contain_text("“Trouble at the ferry”")


def find_their_own_character_first(_gm, player):
    rows = player.page.locator("#characters li").all()
    assert "Ilvarin" in min(rows, key=lambda row: row.bounding_box()["x"]).inner_text()


def test_an_evening_of_talk_tests_gifts_and_a_fight(visit):
    gm, player = visit("gm", CAMPAIGN), visit("player2", CAMPAIGN, PHONE)
    play = gm.page.url
    for part in (talk_and_roll, call_and_answer, give, find_their_own_character_first, fight):
        part(gm, player)
        assert gm.page.url == play
    gm.page.keyboard.press("Control+k")
    gm.page.keyboard.type("greta")
    gm.page.keyboard.press("Enter")
    expect(gm.page.locator("#sheet-head")).to_contain_text("Soldier")


def test_a_sheet_on_a_phone_is_short_until_a_section_is_opened(visit):
    player = visit("player1", "Greta Falkner", PHONE)
    assert player.page.evaluate("document.documentElement.scrollHeight <= 2 * innerHeight")
    player.page.locator("#skills > summary").tap()
    player.page.get_by_label("Find a skill").fill("swi")
    expect(player.page.locator(".skill:visible .name")).to_have_text(["Swim"])


def test_the_party_grid_calls_a_test_from_one_character(visit):
    gm = visit("gm", CAMPAIGN)
    gm.follow("Party")
    gm.page.get_by_title("Greta Falkner: Agility").click()
    expect(gm.log).to_contain_text("The GM calls for a test from Greta Falkner: Agility.")


def test_printing_a_sheet_opens_its_folds_and_closes_them_again(visit):
    page = visit("player1", "Greta Falkner", PHONE).page
    swim = page.locator(".skill .name", has_text="Swim")
    page.emulate_media(media="print")
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    expect(swim).to_be_visible()
    expect(page.get_by_role("heading", name="Body and mind")).to_be_visible()
    page.evaluate("dispatchEvent(new Event('afterprint'))")
    expect(swim).to_be_hidden()
