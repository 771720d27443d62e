"""A shopping trip and a loot split in the demo's town, with the GM at a desk and the players on phones."""

from contextlib import contextmanager

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.chromium import DESK, PHONE
from tests.support.workers import until

CAMPAIGN = "The Road to Grünwald"


def at_kit(visit, account, name, device=PHONE):
    person = visit(account, CAMPAIGN, device)
    person.follow("Treasury")
    person.follow(name)
    return person


def tick(person, name, within="#things"):
    person.page.locator(f"{within} .thing").filter(has_text=name).first.click()
    expect(person.page.locator("#picked header")).to_be_visible()
    person.settle()


def send(person, *names, to):
    for name in names:
        tick(person, name)
    person.press(to, person.page.locator("#picked"))
    expect(person.page.locator("#picked")).to_be_hidden()


def take(person, query, ware):
    person.fill(Search_goods=query)
    person.press(f"Into the basket: {ware}")
    expect(person.page.locator("#basket")).to_contain_text(ware.partition(",")[0])


@contextmanager
def time_standing_still(person):
    """What the page would do after a wait it does not do, however slow the machine is."""
    person.page.evaluate("soon = setTimeout.bind(); setTimeout = (action, wait) => (wait ? 0 : soon(action)); 0")
    yield
    person.page.evaluate("setTimeout = soon; 0")


def test_a_shopping_trip(visit):
    gm, elf = at_kit(visit, "gm", "Ilvarin", DESK), at_kit(visit, "player2", "Ilvarin")
    gm.press("Receive")
    gm.fill(gm.dialog, Amount="40", What_for="An old debt")
    gm.press("Receive", gm.dialog)
    expect(gm.notice).to_contain_text("40 of which coin?")
    gm.fill(gm.dialog, Amount="40 крон")
    gm.press("Receive", gm.dialog)
    expect(elf.page.locator("#dealings")).to_contain_text("An old debt")
    expect(elf.page.locator("#worth")).to_have_text("55 gc 16 s 8 p")

    # The smith opens, and the elf's page hears of it.
    keeper = visit("gm", CAMPAIGN)
    keeper.follow("Shops")
    keeper.press("Open the shop")
    elf.follow("Old Brunna’s forge")
    take(elf, "шлем", "Helmet, common")
    expect(elf.page.get_by_text("Breastplate", exact=True)).to_be_hidden()
    take(elf, "arrow", "Arrow, common")
    elf.press("One more: Arrow")
    expect(elf.page.get_by_label("How many: Arrow")).to_have_value("10")
    take(elf, "great", "Great weapon, common")
    expect(elf.page.locator("#basket .outlook")).to_contain_text("Money 55 gc 16 s 8 p 5 gc 14 s 8 p")
    expect(elf.page.locator("#basket .outlook")).to_contain_text("Movement 5 2")
    elf.press("Buy")
    expect(gm.page.locator("#load")).to_contain_text("That costs 3 Movement")

    # Too heavy: he sells the great weapon back, at half.
    elf.unfold("Sell something")
    tick(elf, "Great weapon", "#selling")
    elf.press("Sell for 10 gc")
    elf.follow("To the kit")
    expect(elf.page.locator("#worth")).to_have_text("15 gc 14 s 8 p")
    expect(elf.page.locator("#load")).to_contain_text("Movement 5")

    send(elf, "Helmet", to="Wear")
    expect(gm.page.locator("#armour-head")).to_contain_text("Helmet: plate 2")
    expect(gm.page.locator("#armour")).to_contain_text("Agility −10")
    send(elf, "Blanket", "Printed book", to="Bishop")
    elf.press("Drop pack")
    expect(gm.page.locator("#things")).to_contain_text("On the ground")
    gm.follow(CAMPAIGN)
    gm.follow("Treasury")
    expect(gm.page.locator("#group-beasts")).to_contain_text("Printed book")


def test_a_loot_split_and_its_reversal(visit):
    elf, gm = at_kit(visit, "player2", "Ilvarin"), at_kit(visit, "gm", "Whole ledger", DESK)
    leader = visit("player1", CAMPAIGN, PHONE)
    leader.follow("Treasury")
    leader.press("Split loot")
    leader.fill(leader.dialog, Amount="10 gc, 0/2", What_for="The toll keeper’s box")
    leader.dialog.get_by_label("It was just found").check()
    leader.fill(leader.dialog, Konrad_Roth=False, Posy_Bramblefoot=False)
    expect(leader.dialog).to_contain_text("Each gets 3 gc 6 s 8 p. Left over for the pot: 2 p.")
    leader.press("Split it")
    expect(leader.dialog).to_be_hidden()
    expect(elf.page.locator("#worth")).to_have_text("19 gc 3 s 4 p")

    row = gm.page.locator(".dealings li").filter(has_text="The toll keeper’s box")
    gm.press("Reverse", row)
    expect(elf.page.locator("#worth")).to_have_text("15 gc 16 s 8 p")

    # Part of a stack goes from the party's mule to a friend.
    tick(leader, "Yard of rope")
    leader.fill(How_many=4)
    leader.press("Ilvarin", leader.page.locator("#picked"))
    expect(elf.page.locator("#things")).to_contain_text("Yard of rope ×4")


def test_quick_hands_at_the_counter_and_in_the_ledger(visit):
    gm, elf = visit("gm", CAMPAIGN), at_kit(visit, "player2", "Ilvarin", DESK)
    gm.follow("Shops")
    gm.press("Open the shop")
    elf.follow("Old Brunna’s forge")
    take(elf, "arrow", "Arrow, common")
    take(elf, "dagger", "Dagger, common")
    # The arrows leave the basket while Buy is held down, and that must not move it from under the pointer.
    held = []
    elf.page.route("**/basket/", lambda route: held.append(route), times=1)
    elf.page.get_by_label("How many: Arrow").fill("")
    elf.page.get_by_label("How many: Dagger").fill("3")
    elf.page.get_by_role("button", name="Buy").hover()
    with time_standing_still(elf):
        elf.page.mouse.down()
        until(lambda: elf.page.wait_for_timeout(10) or held)
        with elf.page.expect_response("**/basket/"):
            held[0].continue_()
        # For the update to come down the stream.
        elf.page.wait_for_timeout(200)
        elf.page.mouse.up()
    expect(elf.page.locator("#dealings li").first).to_contain_text("−3 gc gained: Dagger ×3")
    expect(elf.page.locator("#basket .lot")).to_have_count(0)

    take(elf, "dagger", "Dagger, common")
    gm.page.locator("#shops li").filter(has_text="forge").get_by_role("button").click()
    expect(elf.page.get_by_role("button", name="Buy")).to_be_disabled()

    # The reversal's own button comes up where Reverse was, and must not take a second tap.
    gm.follow("Treasury")
    gm.follow("Whole ledger")
    with time_standing_still(gm):
        gm.page.get_by_role("button", name="Reverse").first.click()
        expect(gm.page.get_by_role("button", name="Let it stand").first).to_have_css("pointer-events", "none")


@pytest.mark.parametrize(("device", "theme", "locale"), [(PHONE, "light", "ru-RU"), (DESK, "dark", "en-GB")])
def test_the_economys_pages_fit_and_can_be_read(visit, device, theme, locale):
    # The policy would stop axe's own script.
    gm = visit("gm", CAMPAIGN, device, color_scheme=theme, locale=locale, bypass_csp=True)
    campaign, faults = gm.page.url, []

    def look():
        if gm.page.evaluate("document.documentElement.scrollWidth") > device["viewport"]["width"]:
            faults.append((gm.page.url, "scrolls sideways"))
        found = Axe().run(gm.page).response["violations"]
        faults.extend(
            (each["id"], each["nodes"][0]["html"]) for each in found if each["impact"] in ("serious", "critical")
        )

    for page in ("ledger/", "prices/spear/", "prices/#goods-mule", "shops/"):
        gm.page.goto(campaign + page)
        look()
    gm.follow("Old Brunna’s forge")
    gm.page.locator("#section-melee summary").click()
    gm.page.locator(".price").first.click()
    expect(gm.page.locator("#total")).to_be_visible()
    look()
    gm.page.goto(campaign + "treasury/")
    look()
    gm.follow("Durgan")
    tick(gm, "×3")
    look()
    assert faults == []
