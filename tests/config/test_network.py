"""Which address the QR code gets, from made-up adapters and routing tables."""

import pytest
from ifaddr import IP, Adapter

from config import network

LINUX = """Iface\tDestination\tGateway \tFlags\tRefCnt\tUse\tMetric\tMask\t\tMTU\tWindow\tIRTT
usb0\t00000000\t012AA8C0\t0003\t0\t0\t700\t00000000\t0\t0\t0
wlan0\t00000000\t0100000A\t0003\t0\t0\t600\t00000000\t0\t0\t0
tun0\t00000000\t0100080A\t0003\t0\t0\t50\t00000000\t0\t0\t0
usb0\t002AA8C0\t00000000\t0001\t0\t0\t0\t00FFFFFF\t0\t0\t0
"""
MACOS = """Internet:
Destination        Gateway            Flags               Netif Expire
default            10.0.0.1           UGScg                 en0
default            link#21            UCSIg           bridge100      !
"""
WINDOWS = """Активные маршруты:
Сетевой адрес           Маска сети      Адрес шлюза       Интерфейс  Метрика
          0.0.0.0          0.0.0.0         26.0.0.1        26.4.5.6   9257
          0.0.0.0          0.0.0.0         10.0.0.1        10.0.0.7     35
     192.168.56.0    255.255.255.0         On-link      192.168.56.1    281
Постоянные маршруты:
          0.0.0.0          0.0.0.0         26.0.0.1    9256
"""


@pytest.mark.parametrize(
    ("table", "adapters"),
    [
        (LINUX, {"tun0": "10.8.0.2", "usb0": "192.168.42.9", "wlan0": "10.0.0.7"}),
        (MACOS, {"bridge100": "192.168.64.1", "en0": "10.0.0.7"}),
        (WINDOWS, {"VirtualBox Host-Only": "192.168.56.1", "Radmin VPN": "26.4.5.6", "Wi-Fi": "10.0.0.7"}),
        ("", {"docker0": "172.17.0.1", "eth0": "10.0.0.7"}),
    ],
    ids=["linux", "macos", "windows", "no table"],
)
def test_the_default_routes_address_comes_first(table, adapters, monkeypatch):
    found = [Adapter(name, name, [IP(ip, 24, name)]) for name, ip in (adapters | {"lo": "127.0.0.1"}).items()]
    monkeypatch.setattr(network.ifaddr, "get_adapters", lambda: found)
    monkeypatch.setattr(network, "_routing_table", lambda: table)
    addresses = network.addresses()
    assert (addresses[0], set(addresses)) == ("10.0.0.7", set(adapters.values()))
