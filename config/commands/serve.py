"""`muster serve`: a real server on one data folder."""

import contextlib
import ipaddress
import os
import socket
import sys
from pathlib import Path

import ifaddr
import uvicorn
from django.core.management import call_command
from django.db import DatabaseError, connections

from campaigns.live.hub import hub
from campaigns.notices.postman import postman
from config.commands.startup import ADDRESS, start_django
from config.folders import data_folder

VIRTUAL_ADAPTERS = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "tun", "utun", "wg")


class Server(uvicorn.Server):
    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        # uvicorn waits for every response to end, and a stream never would.
        hub.close()
        await super().shutdown(sockets)


def run(host: str, port: int, data: Path | None, demo: bool) -> int:
    folder = (data or data_folder(demo=demo)).expanduser().resolve()
    listener = _listen(host, port)
    here, network = _addresses(listener)
    if not ipaddress.ip_address(listener.getsockname()[0]).is_loopback:
        os.environ.setdefault("MUSTER_ALLOWED_HOSTS", "*")
        os.environ.setdefault("MUSTER_NETWORK_ADDRESS", network[0] if network else "")
    else:
        os.environ.setdefault("MUSTER_ALLOWED_HOSTS", f".localhost,127.0.0.1,[::1],{listener.getsockname()[0]}")
    os.environ["MUSTER_OWN_ADDRESS"] = network[0] if network else here
    try:
        start_django(folder)
        call_command("migrate", verbosity=0)
        (folder / ADDRESS).write_text((network[0] if network else here) + "\n")
    except (OSError, DatabaseError) as error:
        sys.exit(f"muster: cannot use the data folder {folder}: {error}")
    if demo:
        call_command("demo")
    print(f"Muster Roll is running at {here}/")
    for address in network:
        print(f"On your network: {address}/")
    print(f"Data folder: {folder}")
    call_command("open_doors", address=here)
    connections.close_all()
    config = uvicorn.Config(
        "config.asgi:application",
        lifespan="off",
        ws="none",
        log_level="warning",
        server_header=False,
        proxy_headers=False,
        timeout_graceful_shutdown=5,
    )
    with contextlib.suppress(KeyboardInterrupt), postman:
        Server(config).run([listener])
    return 0


def _listen(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        sys.exit(f"muster: cannot listen on {host}, port {port}: {error.strerror}. Try another --port or --host.")
    # asyncio does this only for sockets of its own making; without it each small write waits 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _addresses(listener: socket.socket) -> tuple[str, list[str]]:
    """The address for this machine, and those for others on its network, the likeliest first."""
    host, port = listener.getsockname()[:2]
    bound = ipaddress.ip_address(host)
    if bound.is_unspecified:
        here = f"http://{'127.0.0.1' if bound.version == 4 else '[::1]'}:{port}"
        return here, [f"http://{ip}:{port}" for ip in _network_ips()] if bound.version == 4 else []
    here = f"http://{host if bound.version == 4 else f'[{host}]'}:{port}"
    return here, [] if bound.is_loopback else [here]


def _network_ips() -> list[str]:
    found = [
        (adapter.nice_name.lower().startswith(VIRTUAL_ADAPTERS), not ip.ip.startswith("192.168."), ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and not ip.ip.startswith(("127.", "169.254."))
    ]
    return [ip for _virtual, _unusual, ip in sorted(found)]
