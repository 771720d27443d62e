"""One sheet in two tabs."""

import pytest
from playwright.sync_api import expect


@pytest.fixture
def tabs(visit):
    return visit("player1", "Gaston de Brissac"), visit("player1", "Gaston de Brissac")


def save(tab, field):
    tab.press("Save", tab.page.locator(f"#edit-{field}"))


def test_edits_to_different_fields_both_win(tabs):
    first, second = tabs
    first.fill(Biography="Born at sea.")
    second.fill(Private_notes="Owes the cook ten sous.")
    save(first, "biography")
    save(second, "notes")
    for tab in tabs:
        expect(tab.page.get_by_label("Biography")).to_have_value("Born at sea.")
        expect(tab.page.get_by_label("Private notes")).to_have_value("Owes the cook ten sous.")


@pytest.mark.parametrize(
    ("choice", "kept"), [("Save mine over it", "Born in a barn."), ("Keep theirs", "Born at sea.")]
)
def test_the_later_edit_of_one_field_gets_a_notice_and_keeps_its_text(tabs, choice, kept):
    first, second = tabs
    second.fill(Biography="Born in a barn.")
    first.fill(Biography="Born at sea.")
    save(first, "biography")
    first.fill(Name="Gaston the Bold")
    first.page.keyboard.press("Enter")
    expect(second.page.get_by_label("Name", exact=True)).to_have_value("Gaston the Bold")

    save(second, "biography")
    expect(second.notice).to_contain_text("Somebody changed this")
    expect(second.page.locator(".clash")).to_contain_text("Born at sea.")
    expect(second.page.get_by_label("Biography")).to_have_value("Born in a barn.")
    expect(first.page.get_by_label("Biography")).to_have_value("Born at sea.")

    second.press(choice)
    expect(second.page.locator(".clash")).to_have_count(0)
    for tab in tabs:
        expect(tab.page.get_by_label("Biography")).to_have_value(kept)


def test_a_refused_text_stays_in_its_field(visit):
    player = visit("player1", "Gaston de Brissac")
    player.fill(Biography="x" * 20_001)
    save(player, "biography")
    expect(player.notice).to_contain_text("at most 20000 characters")
    expect(player.page.get_by_label("Biography")).to_have_value("x" * 20_001)


def test_an_award_reaches_the_open_sheet_and_a_double_click_buys_once(visit):
    gm, player = visit("gm", "The Siege of La Rochelle"), visit("player1", "Gaston de Brissac")
    gm.follow("Gaston de Brissac")
    gm.fill(Points=6, Reason="Held the gate")
    gm.press("Award points")
    expect(gm.page.get_by_label("Reason")).to_be_empty()
    player.page.get_by_role("button", name="Raise Shooting for 1").dblclick(delay=120)
    expect(gm.page.locator("#ledger")).to_contain_text("Shooting 3 → 4")
    expect(player.page.locator("#points")).to_have_text("5")
