"""An evening's journal in three browsers."""

import re

from playwright.sync_api import expect

from tests.browser.chromium import PHONE


def open_journal(visit, name, **device):
    person = visit(name, "The Road to Grünwald", **device)
    person.follow("Journal")
    return person


def test_a_whisper_is_drafted_sent_edited_and_read(visit):
    gm, hearer, other = open_journal(visit, "gm"), open_journal(visit, "player1"), open_journal(visit, "player2")
    gm.fill(Say_something="The **ferryman** lies", Whisper=True, player1=True, Voice="Out of character")
    gm.page.reload()
    expect(gm.page.get_by_label("player1")).to_be_checked()
    expect(gm.page.get_by_label("Voice")).to_have_value("aside")
    gm.press("Preview")
    expect(gm.page.locator("#preview strong")).to_have_text("ferryman")
    gm.press("Send")
    expect(gm.page.locator("#preview")).to_be_hidden()
    heard = hearer.log.locator(".whisper.unread", has_text="lies")
    expect(heard.locator("strong")).to_have_text("ferryman")
    expect(heard.get_by_role("link", name="Edit or delete")).to_be_hidden()

    gm.log.locator(".entry", has_text="ferryman lies").get_by_role("link", name="Edit or delete").click()
    gm.fill(New_wording="The ferryman fibs")
    gm.page.reload()
    gm.press("Save")
    expect(gm.log.locator(".sought")).to_contain_text("The ferryman fibs")
    expect(hearer.log.locator(".whisper", has_text="fibs")).to_contain_text("edited")

    other.fill(Say_something="All quiet")
    other.press("Send")
    for person in (gm, hearer, other):
        expect(person.log).to_contain_text("All quiet")
    expect(other.log).not_to_contain_text("ferryman fibs")

    newest = hearer.log.locator(".entry").last
    key = newest.get_attribute("id").removeprefix("entry-")
    # It opened at the first unread entry, so the newest has not been seen yet.
    with hearer.page.expect_response(lambda response: key in (response.request.post_data or "")):
        newest.scroll_into_view_if_needed()
    hearer.follow("Play")
    expect(hearer.page.get_by_role("link", name="Journal", exact=True)).to_be_visible()


def test_a_note_is_found_and_a_round_is_copied_without_the_clipboard_api(visit):
    gm = open_journal(visit, "gm", device=PHONE)
    gm.page.add_init_script("delete Navigator.prototype.clipboard")
    gm.fill(Search_the_journal="poisoned well")
    gm.press("Find")
    gm.follow("The poisoned well")
    expect(gm.page.get_by_role("article")).to_contain_text("GMs only")

    gm.page.goto("/")
    gm.follow("The breach")
    gm.page.locator(".tools summary").click()
    gm.follow("Copy for the forum")
    gm.fill(Format="BBCode")
    gm.fill(Turn="The whole round")
    post = gm.page.get_by_label("The post")
    expect(post).to_have_value(re.compile(r"^\[b\]\[u\]The breach.*Margot Guiton shoots", re.DOTALL))
    written = post.input_value()
    assert "Assassin" not in written
    gm.press("Copy the post")
    expect(gm.notice).to_have_text("Copied.")
    gm.follow("The Siege")
    gm.page.get_by_label("Say something").press("ControlOrMeta+v")
    expect(gm.page.get_by_label("Say something")).to_have_value(written)
