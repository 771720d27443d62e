"""The host's settings for notices, read from the environment. A faulty one stops the start."""

import re
from collections.abc import Mapping
from email.utils import formataddr, getaddresses
from typing import Any

from config.environment import SMTP, in_ascii, number, refuse

PORTS = {"starttls": 587, "tls": 465, "none": 25}
LOOPBACK = ("localhost", "127.0.0.1", "::1")
DAY = 24 * 60 * 60

_NAME = r"[\w-]+(\.[\w-]+)*"
_SITE = re.compile(rf"https?://({_NAME}|\[[0-9a-fA-F:.]+\])(:[0-9]{{1,5}})?")


def site_address(environment: Mapping[str, str]) -> str:
    """A request's own Host header is not used for links, since its sender chooses it."""
    address = in_ascii(environment.get("MUSTER_URL", ""), "MUSTER_URL").removesuffix("/")
    if address and not (_SITE.fullmatch(address) and len(address) <= 200):
        refuse("MUSTER_URL must be the address that players open, with no path, such as https://muster.example.org.")
    return address or environment.get("MUSTER_OWN_ADDRESS", "http://127.0.0.1:8000")


def notice_delay(environment: Mapping[str, str]) -> int:
    return number(environment, "MUSTER_NOTICE_DELAY", 120, 0, DAY)


def mail(environment: Mapping[str, str]) -> dict[str, Any]:
    """Django's mail settings, or nothing if the host has set up no SMTP."""
    given = {name: value for name, value in environment.items() if name.startswith("MUSTER_SMTP") and value}
    for name in sorted(given.keys() - SMTP):
        refuse(f"{name} is not a setting. Those for mail are {', '.join(SMTP)}.")
    if not given:
        return {}
    host, security = given.get("MUSTER_SMTP_HOST", ""), given.get("MUSTER_SMTP_SECURITY", "starttls").lower()
    # What was given is not quoted, since it may be a URL with a password in it.
    if not (re.fullmatch(_NAME, host) or host in LOOPBACK):
        refuse("MUSTER_SMTP_HOST must be the mail server's bare name, such as smtp.example.org, with no port.")
    if security not in PORTS:
        refuse(f"MUSTER_SMTP_SECURITY must be starttls, tls or none, not {security!r}.")
    user, password = _login(given, exposed=security == "none" and host not in LOOPBACK)
    return {
        "EMAIL_HOST": host,
        "EMAIL_PORT": number(given, "MUSTER_SMTP_PORT", PORTS[security], 1, 65535),
        "EMAIL_USE_TLS": security == "starttls",
        "EMAIL_USE_SSL": security == "tls",
        "EMAIL_HOST_USER": user,
        "EMAIL_HOST_PASSWORD": password,
        "DEFAULT_FROM_EMAIL": _sender(given.get("MUSTER_SMTP_FROM", "")),
    }


def _login(given: Mapping[str, str], *, exposed: bool) -> tuple[str, str]:
    user, password = given.get("MUSTER_SMTP_USER", ""), given.get("MUSTER_SMTP_PASSWORD", "")
    if bool(user) != bool(password):
        refuse("MUSTER_SMTP_USER and MUSTER_SMTP_PASSWORD go together: set both or neither.")
    if not (user + password).isascii():
        refuse("MUSTER_SMTP_USER and MUSTER_SMTP_PASSWORD can hold only ASCII characters.")
    if password and exposed:
        refuse("MUSTER_SMTP_SECURITY=none would send the password over the network unencrypted. Use starttls or tls.")
    return user, password


def _sender(text: str) -> str:
    (name, address), *others = getaddresses([text]) or [("", "")]
    mailbox, at, domain = address.partition("@")
    address = mailbox + at + in_ascii(domain, "MUSTER_SMTP_FROM")
    if others or not (re.fullmatch(rf"[A-Za-z0-9_.+'=-]+@{_NAME}", address) and text.isprintable()):
        refuse(
            f"MUSTER_SMTP_FROM must be the address that notices come from, such as muster@example.org, not {text!r}."
        )
    return formataddr((name or "Muster Roll", address))
