"""Ports and addresses."""

import errno
import ipaddress
import socket
import sys
from contextlib import suppress

import psutil

from rtff_cli.launcher.errors import LaunchError

LOOPBACK = "127.0.0.1"


class Ports:
    """Hands out free loopback ports, and keeps them from other programs while a child starts or restarts."""

    def __init__(self) -> None:
        self._held: dict[int, socket.socket] = {}

    def reserve(self) -> int:
        holder = socket.socket()
        # It never listens. RabbitMQ will not start unless its port is free on every address.
        holder.bind(("0.0.0.0", 0))
        port: int = holder.getsockname()[1]
        if sys.platform == "linux":
            # Linux gives a bound port to nobody by chance, yet lets our child listen on it.
            holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            self._held[port] = holder
        else:
            holder.close()
        return port

    def release(self, port: int) -> None:
        if holder := self._held.pop(port, None):
            holder.close()

    def close(self) -> None:
        for port in list(self._held):
            self.release(port)


def claimable_address(host: str, port: int) -> str:
    """The IP address that `host` means, if this process could listen on it at `port`."""
    try:
        found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
        family, _, _, _, address = min(found, key=lambda entry: entry[0] != socket.AF_INET)
        with socket.socket(family) as probe:
            probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            probe.bind(address)
        # macOS lets a wildcard address and a single one share a port.
        if port and answers(reachable_address(str(address[0])), port):
            raise OSError(errno.EADDRINUSE, "taken")
    except (socket.gaierror, UnicodeError):
        raise LaunchError(f"--host {host} is neither an IP address nor a known name.") from None
    except OSError as error:
        explanations: dict[int | None, str] = {
            errno.EADDRINUSE: f"Port {port} is already in use. Free it, or choose another with --port.",
            errno.EACCES: f"This user may not listen on port {port}. Choose one above 1023 with --port.",
            errno.EADDRNOTAVAIL: f"{host} is not an address of this machine. Try --host 0.0.0.0.",
        }
        raise LaunchError(explanations.get(error.errno, f"Cannot listen on {host}:{port}: {error}")) from None
    return str(address[0])


def answers(host: str, port: int) -> bool:
    with suppress(OSError), socket.create_connection((host, port), timeout=1):
        return True
    return False


def reachable_address(address: str) -> str:
    """Where this machine reaches what listens on `address`."""
    return LOOPBACK if ipaddress.ip_address(address).is_unspecified else address


def lan_address(address: str) -> str | None:
    """Where other machines reach what listens on `address`, if they can."""
    parsed = ipaddress.ip_address(address)
    if not parsed.is_unspecified:
        return None if parsed.is_loopback else address
    interfaces = psutil.net_if_stats()
    candidates = [
        (name, entry.address)
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if entry.family == socket.AF_INET and not entry.address.startswith(("127.", "169.254."))
        if name in interfaces and interfaces[name].isup
    ]
    # Wi-Fi first, then cable, and only then bridges and tunnels, which phones cannot reach.
    candidates.sort(key=lambda found: (not found[0].startswith("wl"), not found[0].startswith(("en", "eth"))))
    return candidates[0][1] if candidates else None


def host_and_port(address: str, port: int) -> str:
    return f"[{address}]:{port}" if ":" in address else f"{address}:{port}"
