"""How fast one account may ask for things. It is counted in each worker's memory, so that it costs no query."""

import threading
from collections import defaultdict
from collections.abc import Callable, Hashable
from functools import wraps
from time import monotonic
from typing import Any, cast
from weakref import WeakSet

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase
from django.utils.translation import gettext as _

from campaigns.access import View
from campaigns.accounts.rate_limits import Allowance, RateLimited
from campaigns.live.hub import HEARTBEAT_SECONDS, Watcher

COMMANDS_TO_A_DEAR_REQUEST = 20
# A watch link may be on a projector, or posted to a forum.
MAX_STREAMS = 1500

_lock = threading.Lock()
# Both are keyed by accounts and links that exist, so neither can grow without end.
_full_at: dict[tuple[str, int | None], float] = {}
_streams: defaultdict[Hashable, WeakSet[Watcher]] = defaultdict(WeakSet)


def _wait(kind: str, request: HttpRequest, a_minute: int) -> float:
    allowance, key = Allowance(a_minute, 60 / a_minute), (kind, request.user.pk)
    with _lock:
        now, full_at = monotonic(), _full_at.get(key, 0.0)
        if not (wait := allowance.wait(full_at, now)):
            _full_at[key] = allowance.spent(full_at, now)
    return wait


def count_command(request: HttpRequest) -> None:
    if settings.COMMAND_LIMIT and (wait := _wait("command", request, settings.COMMAND_LIMIT)):
        raise RateLimited(_("That is too many changes at once, so this one was not made. Your text is kept."), wait)


def count_expensive(request: HttpRequest) -> None:
    limit = settings.COMMAND_LIMIT
    if limit and (wait := _wait("expensive", request, max(1, limit // COMMANDS_TO_A_DEAR_REQUEST))):
        raise RateLimited(_("That is too many uploads, downloads and forecasts at once."), wait)


def expensive(view: View) -> View:
    """Counts a view against the limit on slow requests. An upload is counted without this."""

    @wraps(view)
    def counted(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if not request.FILES:
            count_expensive(request)
        return cast(Callable[..., HttpResponseBase], view)(request, *args, **kwargs)

    return cast(View, counted)


def count_stream(holder: Hashable, watcher: Watcher) -> None:
    """Counts an open stream against its holder's limit, until it ends or its watcher is dropped."""
    with _lock:
        held = _streams[holder]
        if len(held) >= MAX_STREAMS:
            held -= [each for each in held if each.latest is None]
        if settings.COMMAND_LIMIT and len(held) >= MAX_STREAMS:
            raise RateLimited(_("Too many pages are open. Close some."), HEARTBEAT_SECONDS)
        held.add(watcher)
