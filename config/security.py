"""Settings that follow from how the host serves the app: whom to believe, and whether it is behind HTTPS."""

import ipaddress
import re
from collections.abc import Mapping
from typing import Any
from urllib.parse import urlsplit

from config.environment import number, refuse
from config.notices import site_address

LOCAL_NAMES = [".localhost", "127.0.0.1", "[::1]"]
COMMANDS_A_MINUTE = 600
HALF_A_YEAR = 182 * 24 * 60 * 60
NO_PROXY = (
    "MUSTER_URL is https, but MUSTER_PROXY does not name the proxy. Until it does, all visitors count as one address, "
    "and plain HTTP, on which nobody can sign in, is not redirected."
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
    """Not a refusal, since the app works through a proxy that it does not believe."""
    return [NO_PROXY] if environment.get("MUSTER_URL", "").startswith("https:") and not proxies(environment) else []


def settings(environment: Mapping[str, str], allowed_hosts: list[str]) -> dict[str, Any]:
    site, trusted = urlsplit(site_address(environment).lower()), proxies(environment)
    found: dict[str, Any] = {}
    if trusted:
        found["SECURE_PROXY_SSL_HEADER"] = ("HTTP_X_FORWARDED_PROTO", "https")
    if not environment.get("MUSTER_URL"):
        return found
    # Browsers leave out the usual port.
    place = site.netloc.removesuffix(":443" if site.scheme == "https" else ":80")
    name = re.sub(r":[0-9]+$", "", place)
    found |= {"ALLOWED_HOSTS": [*allowed_hosts, name], "CSRF_TRUSTED_ORIGINS": [f"{site.scheme}://{place}"]}
    if site.scheme != "https":
        return found
    found |= dict.fromkeys(["SESSION_COOKIE_SECURE", "CSRF_COOKIE_SECURE", "LANGUAGE_COOKIE_SECURE"], True)
    # With no proxy to believe, every request looks like plain HTTP, and would be redirected for ever.
    if not trusted:
        return found
    return found | {
        "ALLOWED_HOSTS": [each for each in dict.fromkeys([name, *allowed_hosts, *LOCAL_NAMES]) if each != "*"],
        "SECURE_SSL_REDIRECT": True,
        "SECURE_SSL_HOST": place,
        "SECURE_REDIRECT_EXEMPT": [r"^healthz$"],
        "SECURE_HSTS_SECONDS": HALF_A_YEAR,
        # HSTS for subdomains and the browsers' preload list bind other sites, so they are for the domain's owner.
        "SILENCED_SYSTEM_CHECKS": ["security.W005", "security.W021"],
    }
