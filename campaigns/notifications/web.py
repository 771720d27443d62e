"""The only code that calls the web. `http.client` follows no redirect and uses no proxy."""

import json
import ssl
from collections.abc import Callable, Mapping
from contextlib import closing
from dataclasses import dataclass
from http.client import HTTPException, HTTPSConnection
from importlib.metadata import version
from typing import Any

import truststore

from campaigns.notifications.messages import Outcome

DISCORD = "discord.com"
TELEGRAM = "api.telegram.org"
TIMEOUT = 10
MAX_ANSWER = 64 * 1024
# Discord asks every client to name itself in this form.
HEADERS = {"Content-Type": "application/json", "User-Agent": f"DiscordBot (muster-roll, {version('muster-roll')})"}


@dataclass(frozen=True)
class Answer:
    status: int
    # By lower-case name.
    headers: Mapping[str, str]
    body: Mapping[str, Any]


def post(host: str, path: str, payload: Mapping[str, object], read: Callable[[Answer], Outcome]) -> Outcome:
    """Posts JSON to Discord or Telegram. `read` interprets the answers whose meaning depends on the service."""
    if host not in (DISCORD, TELEGRAM):
        raise ValueError("Notices go to Discord's and Telegram's own hosts only.")
    try:
        answer = _exchange(host, path, payload)
    except ssl.SSLError:
        return Outcome("failed", "insecure")
    except (OSError, HTTPException):
        return Outcome("failed", "unreachable")
    if 300 <= answer.status < 400:
        return Outcome("failed", "redirect", answer.status)
    if answer.status >= 500:
        return Outcome("failed", "down", answer.status)
    return read(answer)


def tls_context() -> ssl.SSLContext:
    """Trusts the system's certificates, since the Python from python.org has none of its own on macOS."""
    return truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)


def _exchange(host: str, path: str, payload: Mapping[str, object]) -> Answer:
    with closing(HTTPSConnection(host, 443, timeout=TIMEOUT, context=tls_context())) as connection:
        connection.request("POST", path, json.dumps(payload).encode(), HEADERS)
        response = connection.getresponse()
        headers = {name.lower(): value for name, value in response.getheaders()}
        return Answer(response.status, headers, _parsed(response.read(MAX_ANSWER)))


def _parsed(body: bytes) -> Mapping[str, Any]:
    try:
        found = json.loads(body)
    except ValueError:
        return {}
    return found if isinstance(found, dict) else {}


def length(text: str) -> int:
    """Counts UTF-16 units, which is the strictest way that a service may count."""
    return len(text.encode("utf-16-le")) // 2
