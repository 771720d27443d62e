"""From a command's POST until the last viewer's stream has it."""

import asyncio
import random
import re
import statistics
import time
from pathlib import Path

from common.ids import new_id
from tests.bench import stage
from tests.bench.wire import Browser, spread

COMMANDS = 100
# The waiting count is asked for after a change, but no more often than this.
COUNT_EVERY = 2


class Sitting:
    """The GM gives the commands. After each, every player asks for the panel and the count, as their pages do."""

    def __init__(self, server, game, fighters=20, size=(30, 30), commands=COMMANDS, history=0):
        table = stage.seat(game)
        encounter = stage.start_fight(table, fighters, size)
        if history:
            stage.play_on(table, encounter, 20)
            stage.age(encounter, history)
        self.url, self.version = encounter.get_absolute_url(), encounter.version
        self.commands = stage.presses(table, encounter, commands)
        self.gm, *self.players = (Browser(server.port, session) for session in table.sessions)
        self.times, self.counted = [], 0

    async def open(self, viewers=6):
        """Those past the sixth only watch."""
        browsers = [self.gm, *(self.players[n % len(self.players)] for n in range(viewers - 1))]
        self.streams = [await browser.ask(self.url + "stream/") for browser in browsers]
        for stream in self.streams:
            await stream.until(b"\n\n")

    def close(self):
        for stream in self.streams:
            stream.close()

    async def command(self):
        marker, start = new_id(), time.perf_counter()
        fields = {"command": self.commands.pop(0), "prose": marker, "version": self.version}
        posted = asyncio.create_task(self.gm.fetch(self.url + "command/", fields))
        shown = asyncio.gather(*(stream.until(marker.encode()) for stream in self.streams))
        shown.add_done_callback(lambda _done: self.times.append(time.perf_counter() - start))
        panel, _shown = await asyncio.wait_for(asyncio.gather(posted, shown), 60)
        self.version = re.search(r'data-version="(\w+)"', panel.decode())[1]
        asked = [player.fetch(self.url + "panel/") for player in self.players]
        if start > self.counted + COUNT_EVERY:
            self.counted = start
            asked += [each.fetch("/waiting/") for each in (self.gm, *self.players)]
        await asyncio.gather(*asked)

    async def play(self, viewers=6):
        await self.open(viewers)
        while self.commands:
            await self.command()
        self.close()
        return self.times


def table(server, game):
    return spread(asyncio.run(Sitting(server, game).play()))


def audience(server, game):
    return spread(asyncio.run(Sitting(server, game).play(200)))


def fifty(server, game, commands):
    """No two have the same map, or each would profit by what was worked out for another."""
    return [Sitting(server, game, size=(26 + n % 10, 28 + n // 10), commands=commands) for n in range(50)]


def club(server, game):
    """Each of 50 tables gives a command every five seconds on average, at random moments, for a minute."""
    sittings, rng = fifty(server, game, commands=12), random.Random(1)

    async def evening(sitting):
        start = time.perf_counter()
        for moment in sorted(rng.uniform(0, 60) for _ in sitting.commands):
            await asyncio.sleep(start + moment - time.perf_counter())
            await sitting.command()

    async def all_of_them():
        for sitting in sittings:
            await sitting.open()
        await asyncio.gather(*map(evening, sittings))
        for sitting in sittings:
            sitting.close()

    asyncio.run(all_of_them())
    return spread([seconds for sitting in sittings for seconds in sitting.times])


def idle(server, game):
    """Twenty viewers at each of 50 tables, through a heartbeat. It reads Linux's /proc."""
    sittings = fifty(server, game, commands=0)

    async def watch():
        await asyncio.gather(*(sitting.open(20) for sitting in sittings))
        await asyncio.sleep(20)
        status = Path(f"/proc/{server.process.pid}/status").read_text()
        for sitting in sittings:
            sitting.close()
        return (int(re.search(rf"{name}:\s+(\d+)", status)[1]) for name in ("VmRSS", "Threads"))

    kibibytes, threads = asyncio.run(watch())
    return f"{kibibytes * 1024 / 1e6:.0f} MB, {threads} threads"


def _against(small, large):
    """Turn about, so that both meet the same machine."""

    async def play():
        await asyncio.gather(small.open(), large.open())
        while small.commands:
            await small.command()
            await large.command()
        small.close()
        large.close()

    asyncio.run(play())
    few, many = (1000 * statistics.median(each.times) for each in (small, large))
    return f"{many / few:.2f}× ({many:.0f} against {few:.0f} ms)"


def history(server, game):
    return _against(Sitting(server, game, history=100), Sitting(server, game, history=10_000))


def army(server, game):
    return _against(Sitting(server, game), Sitting(server, game, fighters=200, size=(60, 60)))


def forecast(server, game):
    sitting = Sitting(server, game)

    async def beside():
        started = await sitting.gm.fetch(sitting.url + "forecast/start/", {"runs": "10000"})
        await sitting.play()
        if b"data-running" not in await sitting.gm.fetch(sitting.url + "forecast/progress/"):
            raise RuntimeError("The forecast ended before the measuring did.")
        job = re.findall(r'name="job" value="(\w+)"', started.decode())[0]
        await sitting.gm.fetch(sitting.url + "forecast/cancel/", {"job": job})

    asyncio.run(beside())
    return spread(sitting.times)
