import re

from playwright.sync_api import expect

GATEWAY = '<html><head><title>502 Bad Gateway</title></head><body><h1 id="log">502 Bad Gateway</h1></body></html>'


def test_typed_text_outlives_a_proxys_error_a_dead_line_and_a_lost_answer(visit):
    player = visit("player1", "The Siege of La Rochelle")
    page, prose = player.page, player.page.locator("textarea[name=prose]")
    title = page.title()

    def lose_the_answer(route):
        route.fetch()
        route.abort("timedout")

    prose.fill("Is anybody there?")
    for fail, told in [
        (lambda route: route.fulfill(status=502, content_type="text/html", body=GATEWAY), "did not answer"),
        (lambda route: route.fulfill(status=413, content_type="text/html", body=GATEWAY), "too large"),
        (lose_the_answer, "did not answer"),
        (lambda route: route.fulfill(status=429, body='<p id="notice" class="bad">Wait.</p>'), "Wait."),
        (lambda route: route.abort("internetdisconnected"), "did not answer"),
    ]:
        page.route("**/post/", fail, times=1)
        page.locator("button[name=say]").click()
        expect(player.notice).to_contain_text(told)
        expect(prose).to_have_value("Is anybody there?")
        assert (page.title(), page.get_by_text("Bad Gateway").count()) == (title, 0)
    page.locator("button[name=say]").click()
    expect(player.notice).to_contain_text("not done twice")
    expect(page.get_by_role("log").get_by_text("Is anybody there?")).to_have_count(1)


def test_a_search_that_a_newer_one_overtakes_is_no_failure(visit):
    page, held = visit("gm").page, []
    page.goto("/rules/")
    page.route(re.compile(r"\?q=shield$"), lambda route: held.append(route))
    with page.expect_request(re.compile(r"\?q=shield$")):
        page.locator("#rules-search [name=q]").fill("shield")
    page.locator("#rules-search [name=q]").fill("zzzz")
    expect(page.locator("#rules-found")).to_contain_text("No rule has all those words")
    assert (len(held), page.locator("#notice").text_content()) == (1, "")
