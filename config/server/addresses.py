"""Where this machine can be reached, read from its network interfaces without sending anything."""

import socket
from collections.abc import Iterable
from dataclasses import dataclass
from ipaddress import IPv4Address

import ifaddr

EVERY_INTERFACE = ("0.0.0.0", "::")
LOOPBACK = ("127.0.0.1", "localhost", "::1")
# Containers, virtual machines and VPNs have addresses that a friend in the same room can't reach.
VIRTUAL_INTERFACES = (
    "docker",
    "br-",
    "bridge",
    "veth",
    "virbr",
    "vmnet",
    "vbox",
    "tun",
    "utun",
    "wg",
    "tail",
)


@dataclass(frozen=True)
class Reach:
    local_url: str
    shared_url: str
    hosts: list[str]


def network_addresses(adapters: Iterable[ifaddr.Adapter]) -> list[str]:
    """IPv4 addresses, with the likeliest address on the local network first."""
    found = [
        (adapter.nice_name.lower().startswith(VIRTUAL_INTERFACES), IPv4Address(ip.ip))
        for adapter in adapters
        for ip in adapter.ips
        if ip.is_IPv4
    ]
    found.sort(key=lambda pair: (pair[0], pair[1].is_link_local, not pair[1].is_private))
    return [str(address) for _, address in found if not address.is_loopback]


def reach(host: str, port: int) -> Reach:
    """The addresses of a server that listens on `host`."""
    if host in EVERY_INTERFACE:
        addresses, name = network_addresses(ifaddr.get_adapters()), socket.gethostname().lower()
        shared = f"http://{addresses[0]}:{port}" if addresses else ""
        return Reach(f"http://127.0.0.1:{port}", shared, [*addresses, name, f"{name.split('.')[0]}.local"])
    name = f"[{host}]" if ":" in host else host
    url = f"http://{name}:{port}"
    return Reach(url, "" if host in LOOPBACK else url, [name])
