"""The host's settings, read from the environment. A faulty one stops the start with one line."""

import difflib
import re
import sys
from collections.abc import Mapping
from typing import NoReturn

import idna

PREFIX = "MUSTER_"
SMTP = [f"MUSTER_SMTP_{name}" for name in ("HOST", "PORT", "SECURITY", "USER", "PASSWORD", "FROM")]
# docs/reference/settings.md describes each of these.
SETTINGS = [
    "DATABASE_URL",
    "MUSTER_ALLOWED_HOSTS",
    "MUSTER_BACKUPS",
    "MUSTER_BACKUPS_KEPT",
    "MUSTER_COMMAND_LIMIT",
    "MUSTER_DATA",
    "MUSTER_DEMO_PASSWORD",
    "MUSTER_NOTICE_DELAY",
    "MUSTER_PROXY",
    "MUSTER_SECRET",
    "MUSTER_URL",
    *SMTP,
]
# Set by the commands themselves, or by developers.
INTERNAL = [
    "MUSTER_DEBUG",
    "MUSTER_NETWORK_ADDRESS",
    "MUSTER_OWN_ADDRESS",
    "MUSTER_RANDOM_FIGHTS",
    "MUSTER_RANDOM_MARKETS",
    "MUSTER_SHARED",
    "MUSTER_TEST_DATABASE",
]
LIKENESS = 0.65
# What `check --deploy` asks of a secret.
SECRET_LENGTH = 50
SECRET_VARIETY = 5

_HOST = re.compile(r"\*|\.?[a-z0-9_-]+(\.[a-z0-9_-]+)*|\[[0-9a-f:.]+\]", re.IGNORECASE)


def refuse(problem: str) -> NoReturn:
    sys.exit(f"muster: {problem}")


def number(environment: Mapping[str, str], name: str, default: int, least: int, most: int) -> int:
    text = environment.get(name) or str(default)
    if not (re.fullmatch(r"[0-9]{1,9}", text) and least <= int(text) <= most):
        refuse(f"{name} must be a whole number from {least} to {most}, not {text!r}.")
    return int(text)


def in_ascii(text: str, setting: str) -> str:
    """With each domain as browsers and mail servers send it: мастер.рф is xn--80aktsdg.xn--p1ai."""

    def encoded(domain: re.Match[str]) -> str:
        return domain[0] if domain[0].isascii() else idna.encode(domain[0], uts46=True).decode()

    try:
        return re.sub(r"[^\s:/@,.][^\s:/@,]*", encoded, text)
    except UnicodeError:
        refuse(f"{setting} holds a name that no domain can have.")


def strangers(environment: Mapping[str, str]) -> list[str]:
    """The names that look like ours and are not."""
    return sorted(name for name in environment if name.upper().startswith(PREFIX) and name not in SETTINGS + INTERNAL)


def check_names(environment: Mapping[str, str]) -> None:
    """A name unlike any of ours may be another program's: Kubernetes sets MUSTER_PORT for a service named muster."""
    known = {name.removeprefix(PREFIX): name for name in SETTINGS}
    for name in strangers(environment):
        for meant in difflib.get_close_matches(name.upper().removeprefix(PREFIX), known, 1, LIKENESS):
            refuse(f"{name} is not a setting. Did you mean {known[meant]}?")


def warnings(environment: Mapping[str, str]) -> list[str]:
    return [f"{name} is not a setting, and is ignored." for name in strangers(environment)]


def secret(environment: Mapping[str, str]) -> str:
    """Empty if the data folder's own is to be used."""
    text = environment.get("MUSTER_SECRET", "").strip()
    if text and (len(text) < SECRET_LENGTH or len(set(text)) < SECRET_VARIETY):
        refuse(f"MUSTER_SECRET must be at least {SECRET_LENGTH} random characters, as from `openssl rand -hex 32`.")
    return text


def allowed_hosts(environment: Mapping[str, str]) -> list[str]:
    text = environment.get("MUSTER_ALLOWED_HOSTS") or ".localhost,127.0.0.1,[::1]"
    names = in_ascii(text, "MUSTER_ALLOWED_HOSTS").replace(",", " ").split()
    if not (names and all(map(_HOST.fullmatch, names))):
        refuse("MUSTER_ALLOWED_HOSTS must be names with no scheme or port, such as muster.example.org,.example.net.")
    return names
