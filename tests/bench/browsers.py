"""What only a real browser can measure: a click until it is drawn everywhere, and a page's weight."""

import asyncio
import re
import sys

from playwright.sync_api import sync_playwright

from common.ids import new_id
from tests.bench import stage
from tests.bench.wire import Browser, spread
from tests.browser.chromium import DESK, PHONE, launch

CLICKS = 100
# The pages share the machine's clock.
WATCH = """marker => {
    const log = document.querySelector("[role=log]");
    window.shown = new Promise((resolve) => new MutationObserver((changes, observer) => {
        if (!log.lastElementChild.textContent.includes(marker)) return;
        observer.disconnect();
        requestAnimationFrame(() => resolve(Date.now()));
    }).observe(log, { childList: true, subtree: true }));
}"""
# A button of the panel's own form, since a move has none until its cell is tapped.
CLICK = """([value, marker]) => {
    const button = Object.assign(document.createElement("button"), { name: "command", value, hidden: true });
    document.getElementById("choices").append(button);
    document.getElementById("prose").value = marker;
    const start = Date.now();
    button.click();
    return start;
}"""


def clicks(server, game, browsers=6):
    table = stage.seat(game)
    encounter = stage.start_fight(table)
    commands, times, pages = stage.presses(table, encounter, CLICKS), [], []
    with sync_playwright() as playwright:
        browser = launch(playwright) or sys.exit("No Chromium was found.")
        for session in table.sessions[:browsers]:
            context = browser.new_context(**PHONE if pages else DESK)
            context.add_cookies([{"name": "sessionid", "value": session, "url": server.url}])
            pages.append(context.new_page())
            pages[-1].goto(server.url + encounter.get_absolute_url())
        for value in commands:
            marker = new_id()
            for page in pages:
                page.evaluate(WATCH, marker)
            pages[0].wait_for_timeout(500)
            start = pages[0].evaluate(CLICK, [value, marker])
            times.append((max(page.evaluate("shown") for page in pages) - start) / 1000)
    return spread(times)


def pair(server, game):
    """Nearer to a real table, where no browser shares its processor with five others."""
    return clicks(server, game, browsers=2)


def weight(server, game):
    """The GM's page with a full log, every file that it names, and its stream's first event, with their headers."""
    table = stage.seat(game)
    encounter = stage.start_fight(table)
    stage.play_on(table, encounter, 60)
    browser, url = Browser(server.port, table.sessions[0]), encounter.get_absolute_url()

    async def load():
        answers = [await browser.ask(url)]
        page = await answers[0].whole()
        shown = re.search(r'data-shown="(\w+)"', page.decode())[1]
        answers.append(await browser.ask(url + "stream/", more=f"Muster-Shown: {shown}\r\n"))
        await answers[1].until(b"\n\n")
        answers[1].close()
        for file in set(re.findall(r'"(/static/[^"]+)"', page.decode())):
            answers.append(await browser.ask(file))
            await answers[-1].whole()
        return [answer.bytes / 1000 for answer in answers]

    page, stream, *files = asyncio.run(load())
    return f"{page + stream + sum(files):.0f} kB (page {page:.0f}, files {sum(files):.0f}, stream {stream:.0f})"
