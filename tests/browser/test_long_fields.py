"""Drafts, and the height of text boxes."""

from playwright.sync_api import expect

from tests.support.server import DEMO_PASSWORD

WITHOUT_FIELD_SIZING = """
    CSS.supports = () => false;
    const sheet = new CSSStyleSheet();
    sheet.replaceSync("textarea { field-sizing: fixed !important }");
    document.adoptedStyleSheets = [sheet];
"""


def reopened(person):
    """The tab is closed with no warning, as on a phone, and the page is opened in a new one."""
    context, address = person.page.context, person.page.url
    person.page.close()
    person.__init__(context.new_page())
    person.page.goto(address)
    return person.page


def drafts(person):
    return [key for key in person.page.evaluate("Object.keys(localStorage)") if key.startswith("draft")]


def test_a_draft_outlives_its_tab_and_is_not_saved_over_newer_text_unasked(visit):
    player, elsewhere = visit("player1", "Gaston de Brissac"), visit("player1", "Gaston de Brissac")
    player.fill(Biography="Born in a barn.")
    elsewhere.fill(Biography="Born at sea.")
    elsewhere.press("Save", elsewhere.page.locator("#edit-biography"))
    assert drafts(elsewhere) == []

    editor = reopened(player).locator("#edit-biography")
    expect(editor.get_by_label("Biography")).to_have_value("Born in a barn.")
    expect(editor).to_contain_text("unsaved draft")
    player.press("Save", editor)
    expect(editor.locator(".clash")).to_contain_text("Born at sea.")

    editor = reopened(player).locator("#edit-biography")
    player.press("Discard the draft")
    expect(editor.get_by_label("Biography")).to_have_value("Born at sea.")
    player.fill(Biography="Born twice.")
    player.press("Save", editor)
    expect(elsewhere.page.get_by_label("Biography")).to_have_value("Born twice.")
    assert drafts(player) == []


def test_a_draft_in_a_form_that_two_gms_edit_is_not_saved_over_newer_text_unasked(visit):
    gm, elsewhere = visit("gm", "The Road to Grünwald"), visit("gm")
    for person in (elsewhere, gm):
        person.page.goto(f"{gm.page.url}compendium/careers/soldier/edit/")
    gm.page.locator("[name=skills]").fill("Gossip")
    elsewhere.page.locator("[name=skills]").fill("Haggle")
    elsewhere.press("Save")

    expect(reopened(gm).locator("[name=skills]")).to_have_value("Gossip")
    gm.press("Save")
    expect(gm.page.locator("form .hint").filter(has_text="somebody else saved")).to_contain_text("Haggle")
    gm.press("Save")
    expect(gm.page.get_by_role("heading", name="Soldier")).to_be_visible()
    expect(gm.page.locator("[name=skills]")).to_have_count(0)
    expect(gm.page.locator("main")).not_to_contain_text("Haggle")


def test_a_draft_is_its_owners_alone_and_ends_when_saved_or_on_signing_out(visit):
    gm = visit("gm", "The Road to Grünwald")
    table = gm.page.url
    gm.fill(Say_something="The ferryman lies")
    gm.page.goto(f"{table}compendium/skills/new/")
    gm.fill(Specialities="Eels")
    expect(reopened(gm).get_by_label("Specialities")).to_have_value("Eels")
    gm.fill(Name="Fishing")
    gm.press("Save")
    expect(gm.page.get_by_role("heading", name="Fishing")).to_be_visible()
    assert len(drafts(gm)) == 1

    # A session that lapses is no signing out.
    for name, draft in (("player1", ""), ("gm", "The ferryman lies")):
        gm.page.context.clear_cookies()
        gm.sign_in(name, DEMO_PASSWORD)
        gm.page.goto(table)
        expect(gm.page.get_by_label("Say something")).to_have_value(draft)
    gm.page.locator("#account summary").click()
    gm.press("Sign out")
    expect(gm.page.get_by_role("button", name="Sign in")).to_be_visible()
    assert drafts(gm) == []


def test_a_text_box_grows_and_shrinks_in_a_browser_without_field_sizing(visit):
    player = visit("player1")
    player.page.add_init_script(WITHOUT_FIELD_SIZING)
    player.follow("The Siege of La Rochelle")
    box = player.page.get_by_label("Say something")
    empty = box.bounding_box()["height"]
    box.fill("One\ntwo\nthree\nfour")
    assert box.bounding_box()["height"] > 2 * empty
    player.page.reload()
    assert box.evaluate("box => [box.value.length, box.scrollHeight - box.clientHeight]") == [18, 0]
    player.press("Send")
    expect(box).to_have_css("height", f"{empty:g}px")
