"""A Discord webhook."""

import re
from collections.abc import Sequence

from campaigns.models import Channel, Service
from campaigns.notifications import web
from campaigns.notifications.messages import Item, Outcome, seconds

MAX_LENGTH = 2000
MAX_MENTIONS = 100
SUPPRESS_EMBEDS = 1 << 2
# Discord's error codes for an unknown thread, and for a forum with none named.
THREAD_ERRORS = (10003, 220001)
# Those of a 403 that comes from Cloudflare, in front of Discord. A page of HTML has none.
CLOUDFLARE_ERRORS = (0, 40333)
PAUSE_IF_UNTOLD = 60.0
BAN_IF_UNTOLD = 3600.0

# Only the ids and the token are kept, so whichever of Discord's names was pasted, the one host is called.
WEBHOOK = re.compile(
    r"https://(?:(?:ptb|canary)\.)?discord(?:app)?\.com/api/(?:v\d{1,2}/)?webhooks/"
    r"(?P<address>\d{17,20})/(?P<token>[\w-]{20,200})/?(?:\?thread_id=(?P<thread>\d{17,20}))?",
    re.ASCII,
)
_MARKUP = re.compile(r"[\\*_~`|<>@#\[\]]|:(?=//)|^[-+]")


def is_id(digits: str) -> bool:
    """Says whether the number fits a Discord id. Discord refuses a whole message that names a larger one."""
    return int(digits) < 2**63


def _text(items: Sequence[Item]) -> str:
    def paragraph(item: Item) -> str:
        words = " ".join([*(f"<@{each}>" for each in _mentioned([item])), _MARKUP.sub(r"\\\g<0>", item.text)])
        return f"{words}\n{item.link}".strip()

    return "\n".join(map(paragraph, items))


def _mentioned(items: Sequence[Item]) -> list[str]:
    return sorted({each for item in items for each in item.mentions if is_id(each)})


def fits(items: Sequence[Item]) -> bool:
    return web.length(_text(items)) <= MAX_LENGTH and len(_mentioned(items)) <= MAX_MENTIONS


def send(channel: Channel, items: Sequence[Item]) -> Outcome:
    # Without `wait`, a message that was not saved gets no error. Before v8, pauses were given in milliseconds.
    path = f"/api/v10/webhooks/{channel.address}/{channel.token}?wait=true"
    payload = {
        "content": _text(items),
        "allowed_mentions": {"parse": [], "users": _mentioned(items)},
        "flags": SUPPRESS_EMBEDS,
    }
    return web.post(web.DISCORD, path + (f"&thread_id={channel.thread}" if channel.thread else ""), payload, _read)


def _read(answer: web.Answer) -> Outcome:
    """Interprets Discord's answer, including the rate limits that each answer states."""
    status, headers, body = answer.status, answer.headers, answer.body
    if status == 429:
        told = [seconds(body.get("retry_after")), seconds(headers.get("retry-after"))]
        # An ordinary limit gives its pause in the body. A ban of this whole server does not.
        banned = "retry_after" not in body
        rest = max((each for each in told if each is not None), default=BAN_IF_UNTOLD if banned else PAUSE_IF_UNTOLD)
        everybody = banned or body.get("global") is True or "x-ratelimit-global" in headers
        return Outcome("later", "busy", status, rest, {"service": Service.DISCORD} if everybody else {})
    if status < 300:
        spent = headers.get("x-ratelimit-remaining") == "0"
        return Outcome("sent", rest=(seconds(headers.get("x-ratelimit-reset-after")) or 0) if spent else 0)
    if status == 403 and body.get("code", 0) in CLOUDFLARE_ERRORS:
        return Outcome("failed", "blocked", status)
    if body.get("code") in THREAD_ERRORS:
        return Outcome("refused", "needs_thread", status)
    return Outcome("refused", "webhook_gone" if status in (401, 404) else "rejected", status)
