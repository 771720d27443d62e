"""Every kind of page that a link leads to in a crowded campaign, from its request to its last byte."""

import asyncio
import html
import re
import sys
import time
from urllib.parse import urlsplit

from django.urls import resolve

from tests.bench.wire import Browser, median, p95

# Every kind is tried a few times, and the slowest many times more.
FIRST_ROUNDS, SLOWEST, ROUNDS = 4, 5, 30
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


async def _time(browsers, home, kinds, rounds):
    """Gives each checkout's times, by kind. Each round follows a write."""
    times = [{kind: [] for kind in kinds} for _browser in browsers]
    for number in range(rounds):
        for browser, own in zip(browsers, times, strict=True):
            await browser.fetch(home + "post/", {"formula": "d10"})
            for kind, paths in kinds.items():
                start = time.perf_counter()
                await browser.fetch(paths[number % len(paths)])
                own[kind].append(time.perf_counter() - start)
    return times


def pages(checkouts, game):
    (fight,) = checkouts.furnish(game, {"crowded": True})
    home = fight.encounter.campaign.get_absolute_url()

    async def measure(servers, who, session):
        browsers = [Browser(server.port, session) for server in servers]
        # An older checkout may lack some pages.
        kinds = await kinds_of_page(browsers[-1].fetch, home)
        first = await _time(browsers, home, kinds, FIRST_ROUNDS)
        slowest = {kind for own in first for kind in sorted(own, key=lambda kind: -median(own[kind]))[:SLOWEST]}
        times = await _time(browsers, home, {kind: kinds[kind] for kind in slowest}, ROUNDS)
        for kind in sorted(slowest, key=lambda kind: -p95(times[0][kind])):
            print(*(f"{p95(own[kind]):4.0f} ms" for own in times), f" {kind}, {who}, of {len(kinds)}", file=sys.stderr)
        return [max(map(p95, own.values())) for own in times]

    with checkouts.serving() as servers:
        found = [asyncio.run(measure(servers, *each)) for each in zip(("GM", "player"), fight.sessions, strict=False)]
    return {"The slowest page of a crowded campaign, p95, ms": [*map(max, *found)]}
