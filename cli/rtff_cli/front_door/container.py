"""The front door under Compose or Kubernetes, where each process has a host name and containers come and go.

nginx looks a name up only once, unless it gives up keeping connections open. So the names are looked up
here, every second, and nginx is reloaded when an answer changes.
"""

import os
import signal
import socket
import subprocess
import tempfile
import threading
import time
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

import click

from rtff_cli.front_door.knocking import keep_knocking
from rtff_cli.front_door.nginx import Doors, Nginx, check_tls
from rtff_cli.front_door.readiness import DESCRIBED_WORKERS, has_a_match, is_ready, knows_the_games
from rtff_cli.launcher.child import python_module
from rtff_cli.launcher.plan import Tls
from rtff_cli.launcher.programs import find_nginx
from rtff_cli.processes import BEHIND_FRONT_DOOR, PROCESSES
from rtff_shared.settings import text

PROCESS_PORT = 8000
# Always plain, for the health check and for commands run inside the container.
SIDE_DOOR = "127.0.0.1:8001"
# After this, a part that is down must not keep the rest of a restarted stack from its players.
LONGEST_WAIT_SECONDS = 60


def run(listen: str) -> int:
    """Returns nginx's exit status."""
    doors = Doors([listen, SIDE_DOOR])
    if certificate := os.environ.get("RTFF_TLS_CERT"):
        tls = Tls(Path(certificate), Path(os.environ.get("RTFF_TLS_KEY") or certificate))
        check_tls(tls)
        doors = Doors([SIDE_DOOR], listen, tls)
    with tempfile.TemporaryDirectory(prefix="rtff-nginx-") as folder:
        nginx = Nginx(find_nginx(click.echo), Path(folder), doors, Path("/dev/stdout"), os.environ)
        subprocess.run(python_module("rtff_cli.front_door.site", str(nginx.site)), check=True)
        _wait_for_stack()
        upstreams = {name: addresses_of(name) for name in BEHIND_FRONT_DOOR}
        nginx.configure(upstreams)
        with subprocess.Popen(nginx.command) as process:
            for number in (signal.SIGTERM, signal.SIGINT):
                signal.signal(number, lambda *_: process.terminate())
            keep_knocking(SIDE_DOOR, threading.Event())
            try:
                _follow_names(nginx, process, upstreams)
            finally:
                process.terminate()
        return process.returncode


def addresses_of(name: str) -> list[str]:
    host = text("RTFF_PROCESS_HOSTS", "*").replace("*", name)
    try:
        # The final dot keeps a search domain from supplying a stranger while a service has no container.
        found = socket.getaddrinfo(f"{host}.", PROCESS_PORT, socket.AF_INET, socket.SOCK_STREAM)
    except OSError:
        return []
    return [f"{entry[4][0]}:{PROCESS_PORT}" for entry in found]


def _wait_for_stack() -> None:
    deadline = time.monotonic() + LONGEST_WAIT_SECONDS
    for name, check in [
        *((name, is_ready) for name in PROCESSES),
        *((name, knows_the_games) for name in DESCRIBED_WORKERS),
        ("feed-api", has_a_match),
    ]:
        while time.monotonic() < deadline and not any(map(check, addresses_of(name))):
            time.sleep(0.25)


def _follow_names(nginx: Nginx, process: "subprocess.Popen[bytes]", upstreams: dict[str, list[str]]) -> None:
    # A name with no container can take seconds to fail, which must not hold up the others.
    resolvers = ThreadPoolExecutor(len(upstreams))
    lookups: dict[str, Future[list[str]]] = {}
    while process.poll() is None:
        for name in upstreams.keys() - lookups.keys():
            lookups[name] = resolvers.submit(addresses_of, name)
        time.sleep(1)
        for name in upstreams:
            upstreams[name] = lookups.pop(name).result() if lookups[name].done() else []
        nginx.configure(upstreams, process.pid)
    resolvers.shutdown(wait=False, cancel_futures=True)
