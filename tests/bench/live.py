"""From a command's POST until the last viewer's stream has it. Each measure gives rows of a figure a checkout."""

import asyncio
import random
import re
import time
from pathlib import Path

from common.ids import new_id
from tests.bench.checkouts import family, processor_seconds
from tests.bench.script import script
from tests.bench.storage import long_campaign
from tests.bench.wire import Browser, median, spread

COMMANDS = 60
VERSION = re.compile(rb'id=\\"pulse\\" data-version=\\"(\w+)')


class Sitting:
    """The GM sends the requests. After each, a page asks for its panel and waiting count unless it is sent them."""

    def __init__(self, server, fight, requests):
        self.url, (self.opening, self.requests) = fight.encounter.get_absolute_url(), map(list, requests)
        self.people = [Browser(server.port, session) for session in fight.sessions]
        self.times, self.version = [], ""

    async def open(self, viewers=6):
        """Those past the sixth only watch."""
        for request in self.opening:
            await self.people[0].fetch(*request)
        players = self.people[1:]
        browsers = [self.people[0], *(players[n % len(players)] for n in range(viewers - 1))]
        self.streams = [await browser.ask(self.url + "stream/") for browser in browsers]
        first, *_others = [await stream.until(b"pulse") for stream in self.streams]
        self.version, self.is_sent_panels = VERSION.search(first)[1], b'"choices"' in first

    def close(self):
        for stream in self.streams:
            stream.close()

    async def command(self):
        request, start = self.requests.pop(0), time.perf_counter()
        fields = request.fields | {"key": new_id(), "version": self.version}
        posted = asyncio.create_task(self.people[0].fetch(request.path, fields))
        shown = asyncio.gather(*(stream.until(b"pulse") for stream in self.streams))
        shown.add_done_callback(lambda _done: self.times.append(time.perf_counter() - start))
        _panel, events = await asyncio.wait_for(asyncio.gather(posted, shown), 60)
        self.version = VERSION.search(events[0])[1]
        if not self.is_sent_panels:
            panels = (each.fetch(self.url + "panel/") for each in self.people[request.is_command :])
            await asyncio.gather(*panels, *(each.fetch("/waiting/") for each in self.people))


async def turn_about(sittings, viewers=6, begin=lambda: None):
    """Gives each a command in turn, so that all meet the same machine."""
    for sitting in sittings:
        await sitting.open(viewers)
    begin()
    while sittings[0].requests:
        for sitting in sittings:
            await sitting.command()
    for sitting in sittings:
        sitting.close()
    return [each.times for each in sittings]


def table(checkouts, game, viewers=6):
    """Another table plays first, so that what a server does only once is not counted."""
    other, fight = checkouts.furnish(game, {"size": (29, 30)}, {})
    warming, requests, before = script(other, COMMANDS // 2), script(fight, COMMANDS), []
    with checkouts.serving() as servers:
        asyncio.run(turn_about([Sitting(server, other, warming) for server in servers]))
        sittings = [Sitting(server, fight, requests) for server in servers]
        times = asyncio.run(turn_about(sittings, viewers, lambda: before.extend(map(processor_seconds, servers))))
        spent = [processor_seconds(server) - began for server, began in zip(servers, before, strict=True)]
    return {
        f"Server CPU for a command with {viewers} viewers, ms": [1000 * each / COMMANDS for each in spent],
        **spread(f"Command to the last of {viewers} viewers", *times),
    }


def audience(checkouts, game):
    return table(checkouts, game, viewers=200)


def _many(count):
    """No two have the same map, or each would profit by what was worked out for another."""
    return [{"size": (26 + n % 20, 28 + n // 20)} for n in range(count)]


def club(checkouts, game, tables=50, seconds=30):
    """Each table gives a command every five seconds on average, at random moments. Then again, beside an import."""
    fights, rng = checkouts.furnish(game, *_many(tables + 1), alone=True), random.Random(1)
    archive, mover = long_campaign(fights[-1], checkouts.servers[0].data.parent), fights.pop().sessions[0]
    scripts = [script(each, 2 * seconds // 5) for each in fights]

    async def evening(sitting):
        start = time.perf_counter()
        for moment in sorted(rng.uniform(0, seconds) for _ in range(seconds // 5)):
            await asyncio.sleep(start + moment - time.perf_counter())
            await sitting.command()
        return [sitting.times.pop() for _ in range(seconds // 5)]

    async def importing(browser):
        while True:
            await browser.upload("/campaigns/import/", archive.read_bytes())

    async def all_of_them(server):
        sittings = [Sitting(server, *each) for each in zip(fights, scripts, strict=True)]
        for sitting in sittings:
            await sitting.open()
        before = processor_seconds(server)
        quiet = [each for times in await asyncio.gather(*map(evening, sittings)) for each in times]
        busy = 100 * (processor_seconds(server) - before) / seconds
        imports = asyncio.create_task(importing(Browser(server.port, mover)))
        beside = [each for times in await asyncio.gather(*map(evening, sittings)) for each in times]
        assert not imports.done(), imports.result()
        imports.cancel()
        for sitting in sittings:
            sitting.close()
        label = f"{tables} tables"
        return spread(label, quiet) | {f"{label}, % of a core": [busy]} | spread(f"{label} and an import", beside)

    with checkouts.serving(alone=True) as (server,):
        return asyncio.run(all_of_them(server))


def large_club(checkouts, game):
    return club(checkouts, game, tables=200)


def idle(checkouts, game):
    """Six people load the page at each of 50 tables, and twenty watch through a heartbeat. It reads Linux's /proc."""
    fights = checkouts.furnish(game, *_many(50))

    async def watch(servers):
        sittings = [Sitting(server, fight, ((), ())) for server in servers for fight in fights]
        for sitting in sittings:
            await asyncio.gather(*(person.fetch(sitting.url) for person in sitting.people))
        await asyncio.gather(*(sitting.open(20) for sitting in sittings))
        await asyncio.sleep(20)
        found = ["".join(Path(f"/proc/{pid}/status").read_text() for pid in family(each)) for each in servers]
        for sitting in sittings:
            sitting.close()
        return ([sum(map(int, re.findall(rf"{key}:\s+(\d+)", each))) for each in found] for key in ("VmRSS", "Threads"))

    with checkouts.serving() as servers:
        kibibytes, threads = asyncio.run(watch(servers))
    return {"1,000 idle viewers, MB": [each * 1024 / 1e6 for each in kibibytes], "1,000 idle viewers, threads": threads}


def _growth(checkouts, game, small, large):
    fights = [(each, script(each, COMMANDS)) for each in checkouts.furnish(game, small, large)]
    with checkouts.serving() as servers:
        times = asyncio.run(turn_about([Sitting(server, *each) for server in servers for each in fights]))
    return [median(many) / median(few) for few, many in zip(times[::2], times[1::2], strict=True)]


def history(checkouts, game):
    return {"10,000 log entries against 100, times": _growth(checkouts, game, {"history": 100}, {"history": 10_000})}


def army(checkouts, game):
    return {"200 fighters against 20, times": _growth(checkouts, game, {}, {"fighters": 200, "size": (60, 60)})}


def forecast(checkouts, game):
    (fight,) = checkouts.furnish(game, {}, alone=True)
    requests = script(fight, COMMANDS)

    async def beside(sitting):
        gm = sitting.people[0]
        started = await gm.fetch(sitting.url + "forecast/start/", {"runs": "10000"})
        await turn_about([sitting])
        if b"data-running" not in await gm.fetch(sitting.url + "forecast/progress/"):
            raise RuntimeError("The forecast ended before the measuring did.")
        job = re.findall(r'name="job" value="(\w+)"', started.decode())[0]
        await gm.fetch(sitting.url + "forecast/cancel/", {"job": job})
        return sitting.times

    with checkouts.serving(alone=True) as (server,):
        return spread("Command during a forecast", asyncio.run(beside(Sitting(server, fight, requests))))
