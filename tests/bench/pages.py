"""Every kind of page that a link leads to in a crowded campaign, from its request to its last byte."""

import asyncio
import html
import re
import sys
import time
from urllib.parse import urlsplit

from django.urls import resolve

from tests.bench.crowd import crowded
from tests.bench.wire import Browser, p95

ROUNDS = 40
LINK = re.compile(r'<a [^>]*?href="(/[^"#]*)')
# Files to download are not pages.
FILES = re.compile(r"export|download|template|\.(json|csv|xlsx|txt|zip)\b")


def kind_of(path):
    return resolve(urlsplit(path).path).url_name


async def kinds_of_page(fetch, start):
    """Up to five addresses of each kind, so that no round asks for what the last one did, where there is a choice."""
    found, waiting = {}, [start]
    while waiting:
        path = waiting.pop(0)
        known = found.get(kind_of(path), [])
        if path in known or len(known) == 5 or FILES.search(path):
            continue
        if b"<!DOCTYPE html>" in (page := await fetch(path))[:100]:
            found[kind_of(path)] = [*known, path]
            waiting += map(html.unescape, LINK.findall(page.decode()))
    return found


def pages(server, game):
    table, _encounter = crowded(game)
    home, people = table.gm.campaign.get_absolute_url(), dict(zip(("GM", "player"), table.sessions, strict=False))

    async def measure():
        times = {}
        for who, session in people.items():
            browser = Browser(server.port, session)
            kinds = await kinds_of_page(browser.fetch, home)
            for number in range(ROUNDS):
                await browser.fetch(home + "post/", {"formula": "d10"})
                for kind, paths in kinds.items():
                    start = time.perf_counter()
                    await browser.fetch(paths[number % len(paths)])
                    times.setdefault((kind, who), []).append(time.perf_counter() - start)
        return sorted(((p95(seconds), *page) for page, seconds in times.items()), reverse=True)

    slowest = asyncio.run(measure())
    for milliseconds, kind, who in slowest[:12]:
        print(f"  {milliseconds:4.0f} ms  {kind}, {who}", file=sys.stderr)
    return f"{slowest[0][0]:.0f} ms, the slowest of {len({kind for _time, kind, _who in slowest})} kinds"
