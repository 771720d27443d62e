"""Keeps open pages up to date: after a commit each is rendered once an audience, and its changes are pushed."""

import asyncio
import json
import logging
from collections import defaultdict
from collections.abc import Callable, Collection, Hashable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count
from typing import NamedTuple, Protocol

from django.db import connection
from django.http import Http404
from django.utils import translation

from campaigns.hooks import Frame
from campaigns.live.turns import turns

HEARTBEAT_SECONDS = 15
REST_SECONDS = 0.1

logger = logging.getLogger(__name__)


class Feed(Hashable, Protocol):
    """The live parts of one page, for one audience. `frame` raises Http404 once that audience may not see it."""

    @property
    def campaign_id(self) -> str: ...

    def frame(self) -> Frame: ...


class Reader(NamedTuple):
    user_id: int
    gm: bool


class Personal(dict[str, str]):
    """A live list that a few readers see differently from the rest of their audience."""

    def versions(self, readers: Collection[Reader]) -> dict[Reader, dict[str, str]]:
        """Returns the list for each reader who sees it differently."""
        raise NotImplementedError


def _same(old: str | dict[str, str] | None, new: str | dict[str, str]) -> bool:
    return old == new and (isinstance(new, str) or list(old or ()) == list(new))


def _difference(old: str | dict[str, str] | None, new: str | dict[str, str]) -> object:
    if isinstance(new, str):
        return new
    known = old if isinstance(old, dict) else {}
    return {"order": list(new), "items": {key: html for key, html in new.items() if known.get(key) != html}}


class Snapshot:
    _serials = count()

    def __init__(self, frame: Frame) -> None:
        self.frame = frame
        self.serial = next(self._serials)
        self._messages: dict[int, bytes] = {}

    def since(self, old: "Snapshot") -> bytes:
        """Returns the event that updates a page from `old` to this, which is empty if they look the same."""
        if (message := self._messages.get(old.serial)) is None:
            changes = {
                key: _difference(old.frame.get(key), new)
                for key, new in self.frame.items()
                if not _same(old.frame.get(key), new)
            }
            message = f"data: {json.dumps(changes, ensure_ascii=False)}\n\n".encode() if changes else b""
            # The whole frame is large, and is sent once.
            if old.frame:
                self._messages[old.serial] = message
        return message

    def looks_like(self, other: "Snapshot") -> bool:
        """Says whether both show the same, so that an audience can share one of them."""
        return self.frame.keys() == other.frame.keys() and all(
            _same(self.frame[key], new) for key, new in other.frame.items()
        )

    def for_readers(self, readers: Collection[Reader | None]) -> dict[Reader | None, "Snapshot"]:
        """Returns each reader's snapshot, which is this one unless it differs. None stands for watchers by link."""
        frames: dict[Reader | None, Frame] = {}
        for key, piece in self.frame.items():
            versions = piece.versions([each for each in readers if each]) if isinstance(piece, Personal) else {}
            for reader, version in versions.items():
                frames.setdefault(reader, dict(self.frame))[key] = version
        return {reader: Snapshot(frames[reader]) if reader in frames else self for reader in readers}


BLANK = Snapshot({})


@dataclass(eq=False)
class Watcher:
    feed: Feed
    language: str
    ticket: Hashable
    # Given a campaign and tickets, returns those that are still valid.
    authorize: Callable[[str, set[Hashable]], set[Hashable]]
    # Only the newest is kept, so a slow reader costs no memory. None ends the stream.
    latest: Snapshot | None
    woken: asyncio.Event = field(default_factory=asyncio.Event)
    pinged: bool = False
    reader: Reader | None = None

    def show(self, snapshot: Snapshot | None) -> None:
        if self.latest is not None:
            self.latest = snapshot
        self.woken.set()


class Hub:
    def __init__(self) -> None:
        self._loop: asyncio.AbstractEventLoop | None = None
        self._watchers: defaultdict[str, set[Watcher]] = defaultdict(set)
        # On their way from another thread.
        self._announced: set[str | None] = set()
        self._changed: dict[str, None] = {}
        # Looked at only for the heartbeat, when no change is waiting.
        self._due: dict[str, None] = {}
        # By campaign, or None for all: when it last changed, as `now` tells it.
        self._heard: dict[str | None, int] = {}
        self.now = count().__next__
        self._pusher: asyncio.Task[None] | None = None
        self._woken = asyncio.Event()
        self._urgent = False
        self._closed = False
        # One thread, and so one database connection, however many watch.
        self._renderer = ThreadPoolExecutor(1, "live")

    def announce(self, campaign_id: str | None = None) -> None:
        """Reports a change from any thread. With no campaign, every page is rendered again."""
        self._heard[campaign_id] = self.now()
        if self._loop and not self._loop.is_closed():
            self._announced.add(campaign_id)
            self._loop.call_soon_threadsafe(self.mark, campaign_id)

    def push_first(self) -> None:
        """Lets waiting updates go out before a request that has committed renders its own response."""
        turns.give_way(lambda: self.is_pushing)

    def mark(self, campaign_id: str | None) -> None:
        self._changed |= dict.fromkeys([campaign_id] if campaign_id else self._watchers)
        self._announced.discard(campaign_id)
        self._wake()

    def _wake(self) -> None:
        self._woken.set()
        if self._pusher is None or self._pusher.done():
            self._pusher = asyncio.create_task(self._push())

    def add(self, watcher: Watcher, since: int = -1) -> None:
        """Starts updating a watcher. `since` is when its request began, so that no change in between is missed."""
        if self._loop is not asyncio.get_running_loop():
            self._loop = asyncio.get_running_loop()
            self._loop.call_later(HEARTBEAT_SECONDS, self._heartbeat)
        others = self._watchers[watcher.feed.campaign_id]
        same_page = next(
            (each for each in others if (each.feed, each.language) == (watcher.feed, watcher.language)), None
        )
        if same_page and same_page.latest and watcher.latest and same_page.latest.looks_like(watcher.latest):
            watcher.latest = same_page.latest
        others.add(watcher)
        if any(self._heard.get(each, 0) > since for each in (None, watcher.feed.campaign_id)):
            self.mark(watcher.feed.campaign_id)
        if self._closed:
            watcher.show(None)

    def remove(self, watcher: Watcher) -> None:
        watchers = self._watchers[watcher.feed.campaign_id]
        watchers.discard(watcher)
        if not watchers:
            del self._watchers[watcher.feed.campaign_id]

    @property
    def is_pushing(self) -> bool:
        return bool(self._announced or self._changed) or self._urgent

    def close(self) -> None:
        self._closed = True
        for watcher in self._everybody():
            watcher.show(None)

    def _heartbeat(self) -> None:
        """Pings every stream to keep it open, and has its session checked again."""
        for watcher in self._everybody():
            watcher.pinged = True
        self._due |= dict.fromkeys(self._watchers)
        self._wake()
        asyncio.get_running_loop().call_later(HEARTBEAT_SECONDS, self._heartbeat)

    def _everybody(self) -> list[Watcher]:
        return [watcher for watchers in self._watchers.values() for watcher in watchers]

    async def _push(self) -> None:
        while waiting := self._changed or self._due:
            campaign_id = next(iter(waiting))
            self._urgent = campaign_id in self._changed
            self._changed.pop(campaign_id, None)
            self._due.pop(campaign_id, None)
            if watchers := list(self._watchers.get(campaign_id, ())):
                shown = await asyncio.get_running_loop().run_in_executor(self._renderer, _render, campaign_id, watchers)
                for watcher in watchers:
                    watcher.show(shown.get(watcher))
            self._urgent = False
            if not self._changed and self._due:
                # Or the heartbeats of many tables would all run at once, and slow whoever is playing.
                await self._rest()

    async def _rest(self) -> None:
        self._woken = asyncio.Event()
        with suppress(TimeoutError):
            await asyncio.wait_for(self._woken.wait(), min(REST_SECONDS, HEARTBEAT_SECONDS / 3 / len(self._due)))


@turns.take()
def _render(campaign_id: str, watchers: list[Watcher]) -> dict[Watcher, Snapshot | None]:
    try:
        audiences: defaultdict[tuple[Feed, str], set[Reader | None]] = defaultdict(set)
        for each in watchers:
            audiences[each.feed, each.language].add(each.reader)
        snapshots = {page: _snapshots(*page, readers) for page, readers in audiences.items()}
        # Asked after rendering, so that nothing written since a removal can reach the removed.
        admitted = watchers[0].authorize(campaign_id, {each.ticket for each in watchers})
    except Exception:
        # Their streams end, and the browsers connect again.
        logger.exception("Could not update the pages of campaign %s", campaign_id)
        connection.close()
        return {}
    return {each: snapshots[each.feed, each.language].get(each.reader) for each in watchers if each.ticket in admitted}


def _snapshots(feed: Feed, language: str, readers: set[Reader | None]) -> dict[Reader | None, Snapshot]:
    try:
        with translation.override(language):
            return Snapshot(feed.frame()).for_readers(readers)
    except Http404:
        return {}


hub = Hub()
