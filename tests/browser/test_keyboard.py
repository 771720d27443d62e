"""A turn with no pointer, and what a screen reader is given meanwhile."""

from playwright.sync_api import expect

# Lines are taken away after a while, so they are noted as they come.
LISTEN = """() => {
    window.heard = [];
    const note = ({ addedNodes }) => heard.push(...[...addedNodes].map((line) => line.textContent));
    new MutationObserver((changes) => changes.forEach(note)).observe(spoken, { childList: true });
}"""


def keys(person, *presses):
    for press in presses:
        person.page.keyboard.press(press)
    person.settle()


def tab_to(person, name):
    for _ in range(30):
        keys(person, "Tab")
        if name in person.page.evaluate("document.activeElement.textContent"):
            return
    raise AssertionError(f"Tab never reaches {name}")


def test_a_turn_is_played_by_keys_and_each_line_is_read_out_once(visit):
    player = visit("player1", "The breach")
    page, says = player.page, player.page.locator("#cursor-says")
    page.evaluate(LISTEN)
    tab_to(player, "Skip to the map")
    keys(player, "Enter")
    expect(says).to_contain_text("Renaud the Rider")
    keys(player, "ArrowUp", "ArrowRight")
    expect(says).to_have_text("E8, can step here")
    keys(player, "ArrowRight", *["ArrowDown"] * 2)
    expect(says).to_have_text("F10, High ground, can step here")
    keys(player, "Home", *["ArrowRight"] * 3, "Enter")
    expect(player.log).to_contain_text("Renaud the Rider steps to G9.")
    page.wait_for_function("() => pulse.dataset.version === choices.dataset.version")

    for _ in range(page.locator(".token").count()):
        keys(player, "n")
        if "Captain Toiras" in says.text_content():
            break
    keys(player, "Enter")
    page.wait_for_function("() => heard.some((line) => line.startsWith('Target: Captain Toiras'))")
    tab_to(player, "End turn")
    keys(player, "Enter")
    expect(player.decision.get_by_role("button", name="End turn")).to_have_count(0)
    expect(player.decision.locator(":focus:not(button)")).to_have_count(1)

    # A new connection brings the whole log again.
    page.evaluate("""() => new Promise((done) => {
        document.addEventListener("muster:updated", done, { once: true });
        dispatchEvent(new Event("online"));
    })""")
    heard = page.evaluate("heard")
    assert sum("Renaud the Rider steps to G9." in line for line in heard) == 1
    assert not any("Round 2" in line for line in heard)
