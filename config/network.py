"""The addresses at which phones may reach this machine. The routing table is read, so nothing is sent."""

import re
import subprocess
import sys
from pathlib import Path

import ifaddr

VIRTUAL_ADAPTERS = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "tun", "utun", "wg")
# A default route in the table of Linux, of macOS and the BSDs, and of Windows, which names an adapter by its address.
DEFAULT_ROUTES = (
    r"(?P<adapter>\S+)\s+0{8}(\s+\w+){4}\s+(?P<metric>\d+)\s+0{8}\s.*",
    r"default\s+[\d.]+\s+\w+[\s\d-]+(?P<adapter>[a-z]\w*).*",
    r"0\.0\.0\.0\s+0\.0\.0\.0\s.+\s(?P<adapter>[\d.]{7,})\s+(?P<metric>\d+)",
)


def _routing_table() -> str:
    try:
        if sys.platform == "linux":
            return Path("/proc/net/route").read_text(errors="replace")
        return subprocess.check_output(["netstat", "-rn"], stderr=subprocess.DEVNULL, errors="replace", timeout=5)
    except (OSError, subprocess.SubprocessError):
        return ""


def _default_adapters() -> list[str]:
    """The one that the system prefers comes first."""
    lines = map(str.strip, _routing_table().splitlines())
    routes = [found.groupdict() for line in lines for shape in DEFAULT_ROUTES if (found := re.fullmatch(shape, line))]
    return [route["adapter"] for route in sorted(routes, key=lambda route: int(route.get("metric", 0)))]


def addresses() -> list[str]:
    """The likeliest first. A VPN may hold the default route, and no phone reaches that."""
    defaults = _default_adapters()
    found = [
        (
            adapter.nice_name.lower().startswith(VIRTUAL_ADAPTERS),
            next((rank for rank, each in enumerate(defaults) if each in (adapter.name, ip.ip)), len(defaults)),
            not ip.ip.startswith("192.168."),
            ip.ip,
        )
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and not ip.ip.startswith(("127.", "169.254."))
    ]
    return [ip for *_order, ip in sorted(found)]
