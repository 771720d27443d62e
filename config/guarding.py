"""Settings that follow from how the host serves the app: whom to believe, and whether it is behind HTTPS."""

import ipaddress
import re
from collections.abc import Mapping
from typing import Any
from urllib.parse import urlsplit

from config.environment import number, refuse

LOCAL_NAMES = [".localhost", "127.0.0.1", "[::1]"]
COMMANDS_A_MINUTE = 600
HALF_A_YEAR = 182 * 24 * 60 * 60
NO_PROXY = (
    "MUSTER_URL is https, but MUSTER_PROXY does not name the proxy. Until it does, cookies are not marked secure, "
    "and all visitors count as one address."
)

Network = ipaddress.IPv4Network | ipaddress.IPv6Network


def proxies(environment: Mapping[str, str]) -> list[Network]:
    text = environment.get("MUSTER_PROXY", "")
    try:
        return [ipaddress.ip_network(each, strict=False) for each in text.replace(",", " ").split()]
    except ValueError:
        refuse(f"MUSTER_PROXY must list the proxy's addresses or networks, such as 127.0.0.1, not {text!r}.")


def command_limit(environment: Mapping[str, str]) -> int:
    return number(environment, "MUSTER_COMMAND_LIMIT", COMMANDS_A_MINUTE, 0, 1_000_000)


def warnings(environment: Mapping[str, str]) -> list[str]:
    """Not a refusal, since MUSTER_URL alone is enough for the links in notices."""
    return [NO_PROXY] if environment.get("MUSTER_URL", "").startswith("https:") and not proxies(environment) else []


def settings(environment: Mapping[str, str], allowed_hosts: list[str]) -> dict[str, Any]:
    """MUSTER_URL has been checked already."""
    site, trusted = urlsplit(environment.get("MUSTER_URL", "").lower()), proxies(environment)
    found: dict[str, Any] = {}
    if trusted:
        found["SECURE_PROXY_SSL_HEADER"] = ("HTTP_X_FORWARDED_PROTO", "https")
    if not site.netloc:
        return found
    # Browsers leave out the usual port.
    place = site.netloc.removesuffix(":443" if site.scheme == "https" else ":80")
    name = re.sub(r":[0-9]+$", "", place)
    found |= {"ALLOWED_HOSTS": [*allowed_hosts, name], "CSRF_TRUSTED_ORIGINS": [f"{site.scheme}://{place}"]}
    if site.scheme != "https" or not trusted:
        return found
    return found | {
        "ALLOWED_HOSTS": [each for each in dict.fromkeys([name, *allowed_hosts, *LOCAL_NAMES]) if each != "*"],
        "SESSION_COOKIE_SECURE": True,
        "CSRF_COOKIE_SECURE": True,
        "LANGUAGE_COOKIE_SECURE": True,
        "SECURE_SSL_REDIRECT": True,
        "SECURE_SSL_HOST": place,
        "SECURE_REDIRECT_EXEMPT": [r"^healthz$"],
        "SECURE_HSTS_SECONDS": HALF_A_YEAR,
        "SECURE_HSTS_INCLUDE_SUBDOMAINS": True,
        # The browsers' preload list takes months to leave, so joining it is for the domain's owner to decide.
        "SILENCED_SYSTEM_CHECKS": ["security.W021"],
    }
