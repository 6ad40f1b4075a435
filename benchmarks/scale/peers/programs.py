"""Fetches and runs the peers."""

import json
import os
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from string import Template

from rtff_cli.launcher.ports import LOOPBACK, answers
from rtff_cli.launcher.stack import RELOAD_SECONDS, Stack

SOCKET_IO_VERSION = "4.8.1"
_HERE = Path(__file__).parent
_CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "rtff" / "benchmarks"
_SOCKET_IO_ROUTE = Template("""
    location ^~ /socket.io {
        proxy_pass http://127.0.0.1:$port;
        proxy_set_header Upgrade $$http_upgrade;
        proxy_set_header Connection $$http_connection;
        proxy_read_timeout 600s;
    }
""")


def plain_flask(database_url: str) -> AbstractContextManager[int]:
    port = _free_port()
    command = [sys.executable, str(_HERE / "plain_flask.py"), f"{LOOPBACK}:{port}"]
    return _serving(command, port, {"DATABASE_URL": database_url})


@contextmanager
def socket_io_behind(stack: Stack) -> Iterator[None]:
    """Adds it to the stack's own nginx, with the two headers that a WebSocket needs."""
    with node_server(_HERE / "socket_io.js", {"socket.io": SOCKET_IO_VERSION}) as port:
        file, last_route = stack.folder.run / "nginx" / "nginx.conf", "location / {"
        route = _SOCKET_IO_ROUTE.substitute(port=port)
        file.write_text(file.read_text().replace(last_route, route + last_route))
        os.kill(stack.pid("nginx"), signal.SIGHUP)
        time.sleep(RELOAD_SECONDS)
        yield


def node_server(program: Path, packages: Mapping[str, str], *arguments: str) -> AbstractContextManager[int]:
    """The program's first argument is its port. Its packages are installed once, outside the repository."""
    folder = _CACHE / "+".join(f"{name}-{version}" for name, version in packages.items())
    if not all((folder / "node_modules" / name).exists() for name in packages):
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "package.json").write_text(json.dumps({"dependencies": packages}))
        subprocess.run(["npm", "install", "--silent", "--ignore-scripts"], cwd=folder, check=True)
    port = _free_port()
    settings = {"NODE_PATH": str(folder / "node_modules"), "NODE_ENV": "production"}
    return _serving(["node", str(program), str(port), *arguments], port, settings)


@contextmanager
def _serving(command: Sequence[str], port: int, env: Mapping[str, str] | None = None) -> Iterator[int]:
    with subprocess.Popen(command, env={**os.environ, **(env or {})}) as server:
        try:
            deadline = time.monotonic() + 60
            while not answers(LOOPBACK, port):
                if server.poll() is not None or time.monotonic() > deadline:
                    raise RuntimeError(f"{command[0]} did not start")
                time.sleep(0.1)
            yield port
        finally:
            server.terminate()


def _free_port() -> int:
    with socket.create_server((LOOPBACK, 0)) as listener:
        return int(listener.getsockname()[1])
