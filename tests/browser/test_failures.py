import re

from playwright.sync_api import expect

GATEWAY = '<html><head><title>502 Bad Gateway</title></head><body><h1 id="log">502 Bad Gateway</h1></body></html>'


def lose_the_answer(route):
    route.fetch()
    route.abort("timedout")


def test_typed_text_outlives_a_proxys_error_a_dead_line_and_a_lost_answer(visit):
    player = visit("player1", "The Siege of La Rochelle")
    page, prose = player.page, player.page.locator("textarea[name=prose]")
    title = page.title()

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


def test_a_typed_die_whose_answer_was_lost_goes_again_only_with_its_retry(visit):
    gm = visit("gm", "The Siege of La Rochelle")
    page, die = gm.page, gm.page.get_by_label("Faces of real dice")
    gm.fill(Dice=True)
    for formula, face, then, told in [
        ("d10+100", 7, "d10+100", "not done twice"),
        ("d10+200", 8, "d10+300", "went with your last action"),
    ]:
        gm.fill(Say_something=f"/r {formula}", Faces_of_real_dice=face)
        page.route("**/post/", lose_the_answer, times=1)
        gm.press("Send")
        expect(gm.notice).to_contain_text("did not answer")
        gm.fill(Say_something=f"/r {then}")
        gm.press("Send")
        expect(gm.notice).to_contain_text(told)
        expect(die).to_have_value("")
    gm.fill(Faces_of_real_dice=9)
    gm.press("Send")
    expect(gm.log).to_contain_text("309")
    assert [gm.log.locator(".entry", has_text=total).count() for total in ("107", "208", "308")] == [1, 1, 0]


def test_an_answer_is_shown_though_a_live_update_took_its_button_away(visit):
    player, held = visit("player1", "Gaston de Brissac"), []
    page = player.page
    page.route("**/*", lambda route: held.append(route) if route.request.method == "POST" else route.fallback())
    button = page.locator("button[hx-include='#roll-with']").first
    with page.expect_request(lambda request: request.method == "POST"):
        button.click()
    button.evaluate("button => button.remove()")
    held[0].fulfill(status=409, body='<p id="notice" class="bad">Too late.</p>')
    expect(player.notice).to_have_text("Too late.")


def test_a_change_that_was_not_saved_does_not_look_saved(visit):
    gm = visit("gm", "The Siege of La Rochelle")
    gm.follow("People")
    role = gm.page.get_by_label("Role: gm")
    role.select_option("player")
    expect(gm.notice).to_have_class("bad")
    expect(role).to_have_value("gm")

    gm.page.goto("/")
    gm.follow("The Siege of La Rochelle")
    gm.follow("Gaston de Brissac")
    name = gm.page.get_by_label("Name", exact=True)
    for typed, marked in (("G" * 61, "true"), ("Gaston", None)):
        name.fill(typed)
        name.blur()
        expect(gm.notice).to_have_class("bad" if marked else "")
        gm.settle()
        assert (name.input_value(), name.get_attribute("aria-invalid")) == (typed, marked)
