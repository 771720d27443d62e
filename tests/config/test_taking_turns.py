"""Who goes first in a busy server. Nothing is timed: patience is made endless, or nothing."""

import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from campaigns.live.turns import Turns
from config import handler

ENDLESS = 60
COMMAND, PANEL, PAGE = (
    {"method": "POST", "path": "/encounters/a/command/"},
    {"method": "GET", "path": "/encounters/a/panel/"},
    {"method": "GET", "path": "/encounters/a/"},
)


def test_threads_work_one_at_a_time():
    turns, inside, most = Turns(ENDLESS), set(), []

    def work(number):
        with turns.take():
            inside.add(number)
            threading.Event().wait(0.001)
            most.append(len(inside))
            inside.remove(number)

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(work, range(40)))
    assert most == [1] * 40


def test_long_work_is_waited_for_once_and_then_overtaken(monkeypatch):
    turns, waits = Turns(0.01), []
    with turns.take():
        with turns.take():
            monkeypatch.setattr(threading.Condition, "wait", lambda self, seconds: waits.append(seconds))
        with turns.take():
            assert waits == []


def test_a_thread_that_gives_way_goes_on_after_the_one_that_was_wanted():
    turns, order = Turns(ENDLESS), []

    def push():
        with turns.take():
            order.append("push")

    with ThreadPoolExecutor(1) as pool, turns.take():
        pool.submit(push)
        order.append("command")
        turns.give_way(lambda: "push" not in order)
        order.append("panel")
    assert order == ["command", "push", "panel"]


def started(*scopes):
    """Which of these requests start while none is answered, and after each answer in the order of starting."""

    async def serve():
        server, answers, seen = handler.PooledHandler(), {}, []

        def start(number):
            return answers.setdefault(number, asyncio.get_running_loop().create_future())

        asked = [server._in_order(scope, lambda n=number: start(n)) for number, scope in enumerate(scopes)]
        everything = asyncio.gather(*asked)
        for place in range(len(scopes)):
            while len(answers) <= place:
                await asyncio.sleep(0)
            for _ in range(50):
                await asyncio.sleep(0)
            seen.append(list(answers))
            list(answers.values())[place].set_result(None)
        await everything
        return seen

    return asyncio.run(serve())


def test_panels_go_after_a_command_and_one_by_one_while_pages_go_at_once(monkeypatch):
    monkeypatch.setattr(handler, "PATIENCE", ENDLESS)
    assert started(PAGE, COMMAND, PANEL, PANEL) == [[0, 1], [0, 1], [0, 1, 2], [0, 1, 2, 3]]


@pytest.mark.parametrize("slow", [COMMAND, PANEL])
def test_a_slow_request_does_not_keep_panels_waiting_for_ever(monkeypatch, slow):
    monkeypatch.setattr(handler, "PATIENCE", 0)
    assert started(slow, PANEL, PANEL)[0] == [0, 1, 2]
