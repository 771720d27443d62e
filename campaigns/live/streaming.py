"""Holds a stream open after Django is done with its request, so that a viewer costs no thread and no connection."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from typing import Any

from campaigns.live.hub import BLANK, Watcher, hub

Scope = dict[str, Any]
Message = Mapping[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
Application = Callable[[Scope, Receive, Send], Awaitable[None]]

WATCHERS = "muster.watchers"


def keep_streams_open(django: Application) -> Application:
    async def application(scope: Scope, receive: Receive, send: Send) -> None:
        watchers: list[Watcher] = []
        began = hub.now()

        async def send_unfinished(message: Message) -> None:
            if watchers and message["type"] == "http.response.start":
                headers = [header for header in message["headers"] if header[0].lower() != b"content-length"]
                message = {**message, "headers": headers}
            elif watchers:
                message = {**message, "more_body": True}
            await send(message)

        await django({**scope, WATCHERS: watchers}, receive, send_unfinished)
        for watcher in watchers:
            await _stream(watcher, began, receive, send)

    return application


async def _stream(watcher: Watcher, began: int, receive: Receive, send: Send) -> None:
    async def until_gone() -> None:
        while (await receive())["type"] != "http.disconnect":
            pass
        watcher.show(None)

    listener = asyncio.create_task(until_gone())
    hub.add(watcher, began)
    sent = watcher.latest or BLANK
    try:
        while snapshot := watcher.latest:
            if body := snapshot.since(sent) if snapshot is not sent else b"":
                await send({"type": "http.response.body", "body": body, "more_body": True})
            sent = snapshot
            await watcher.woken.wait()
            watcher.woken.clear()
            if watcher.pinged:
                watcher.pinged = False
                await send({"type": "http.response.body", "body": b": still here\n\n", "more_body": True})
        await send({"type": "http.response.body", "body": b""})
    finally:
        hub.remove(watcher)
        listener.cancel()
