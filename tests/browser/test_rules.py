"""Looking up a rule in mid-fight."""

from playwright.sync_api import expect

from tests.browser.chromium import PHONE


def test_a_player_follows_a_refusal_and_a_modifier_to_their_rules_and_loses_nothing(visit):
    player = visit("player1", "A duel", PHONE)
    rule, prose = player.page.locator("#rule"), player.page.locator("#prose")
    prose.fill("Gaston ducks")
    player.roll("77", "Shield")
    player.notice.get_by_role("link", name="See the rule").tap()
    expect(rule).to_contain_text("Players may type in real dice: yes")
    player.press("Close", rule)

    player.log.locator(".roll", has_text="−3 weapon arm").locator("summary").dispatch_event("click")
    player.log.get_by_role("link", name="−3 weapon arm").dispatch_event("click")
    expect(rule.get_by_role("row", name="Weapon arm")).to_be_in_viewport()
    with player.page.context.expect_page() as opened:
        rule.get_by_role("link", name="Open all the rules").tap()
    whole = opened.value
    expect(whole.locator("#rule-zones")).to_be_in_viewport()
    whole.get_by_role("searchbox").fill("counterattacks")
    expect(whole.get_by_role("heading", level=2, name="The counterattack Responses")).to_be_in_viewport()

    expect(prose).to_have_value("Gaston ducks")
    expect(player.decision.get_by_label("Real die", exact=True)).to_have_value("77")
