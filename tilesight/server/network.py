"""This machine's addresses and ports, found without sending anything."""

import ipaddress
import os
import socket

import ifaddr

# Adapters of VPNs, containers and virtual machines, which a phone on the Wi-Fi cannot reach.
VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vmware", "virtualbox", "hyper-v", "tun", "tap", "wg",
           "wireguard", "tailscale", "zerotier", "vpn", "bridge")  # fmt: skip


def addresses() -> list[str]:
    """The IPv4 addresses that a phone might reach, the likeliest first."""
    ranked = []
    for adapter in ifaddr.get_adapters():
        virtual = any(mark in adapter.nice_name.lower() for mark in VIRTUAL)
        for entry in adapter.ips:
            if isinstance(entry.ip, str) and not is_loopback(entry.ip):
                address = ipaddress.ip_address(entry.ip)
                at_home = entry.ip.startswith("192.168.")
                ranked.append((address.is_link_local, virtual, not address.is_private, not at_home, entry.ip))
    return list(dict.fromkeys(rank[-1] for rank in sorted(ranked)))


def is_loopback(host: str) -> bool:
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host == "localhost"
    return (getattr(address, "ipv4_mapped", None) or address).is_loopback


def is_free(address: str, port: int) -> bool:
    with socket.socket() as probe:
        # Lets a restart reuse its port at once; on Windows the same option would share a port in use.
        if os.name != "nt":
            probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        try:
            probe.bind((address, port))
        except (OSError, OverflowError):
            return False
    return True
