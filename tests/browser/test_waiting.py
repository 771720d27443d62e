"""A player who is elsewhere learns that it is his move, and the GM moves on without him."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import PHONE
from tests.support.mock_services import MailServer


@pytest.fixture
def smtp(made_demo, monkeypatch):
    with MailServer() as server:
        for name, value in server.environment.items():
            monkeypatch.setenv(name, value)
        yield server


@pytest.mark.own_server
def test_a_player_is_nudged_by_email_and_then_skipped(smtp, visit):
    player = visit("player1", device=PHONE)
    mine = player.page.locator("#waiting-for-you li")
    duel = mine.filter(has_text="A duel behind the chapel")
    expect(duel).to_contain_text("Gaston de Brissac — a hit to answer")
    count = mine.count()
    expect(player.page).to_have_title(f"({count}) Home · Muster Roll")

    player.page.goto("/accounts/notices/")
    smtp.replies["RCPT"] = "550 no such user"
    player.fill(Email_address="palyer@example.org")
    player.press("Send me a code")
    expect(player.page.locator("#mailbox")).to_contain_text("The mail server refused this address.")
    smtp.replies.clear()
    player.unfold("Another address")
    player.fill(Email_address="player@example.org")
    player.press("Send me a code")
    expect(player.page.get_by_text("on its way to player@example.org")).to_be_visible()
    player.fill(Code_from_the_email=re.search(r"for it: (\w+)", smtp.next_letter().get_content())[1])
    player.press("Confirm")
    expect(player.page.locator("#mailbox")).to_contain_text("working")
    player.page.clock.install()
    player.page.goto("/")

    gm = visit("gm", "A duel behind the chapel")
    awaited = gm.page.locator("#awaited")
    gm.unfold("Waiting for player1 since", awaited)
    gm.press("Nudge: Gaston")
    letter = smtp.next_letter()
    assert "The GM is waiting for your move: Gaston de Brissac" in letter["Subject"]
    assert gm.page.url in letter.get_content()
    player.page.clock.fast_forward(20_000)
    expect(duel).to_contain_text("the GM nudges you")

    for skipped in ("The hit is taken", "The turn ends"):
        gm.unfold("Waiting for player1", awaited)
        gm.press(f"Skip: Gaston de Brissac. {skipped}")
    expect(awaited).to_contain_text("Waiting for the GM")
    expect(gm.page).to_have_title(re.compile(r"^\(\d+\) A duel"))
    player.page.clock.fast_forward(20_000)
    expect(duel).to_have_count(0)
    expect(player.page).to_have_title(f"({count - 1}) Home · Muster Roll")

    badge = player.page.locator("#my-moves")
    player.page.evaluate("scrollTo(0, 400)")
    expect(badge).not_to_be_in_viewport()
    gm.choose("Undo")
    player.page.clock.fast_forward(20_000)
    expect(badge).to_be_in_viewport()
