"""Fetches and runs the peers."""

import json
import os
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from string import Template

import click

from rtff_cli.launcher.ports import LOOPBACK, answers

SOCKET_IO_VERSION = "4.8.1"
_HERE = Path(__file__).parent
_CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "rtff" / "benchmarks"
_NCHAN = Path("/usr/lib/nginx/modules/ngx_nchan_module.so")


def plain_flask(database_url: str) -> AbstractContextManager[int]:
    port = _free_port()
    command = [sys.executable, str(_HERE / "plain_flask.py"), f"{LOOPBACK}:{port}"]
    return _serving(command, port, {"DATABASE_URL": database_url})


def socket_io() -> AbstractContextManager[int]:
    return node_server(_HERE / "socket_io.js", "socket.io", SOCKET_IO_VERSION)


def node_server(program: Path, package: str, version: str) -> AbstractContextManager[int]:
    """The program takes its port as its argument. Its package is installed once, outside the repository."""
    folder = _CACHE / f"{package}-{version}"
    if not (folder / "node_modules" / package).exists():
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "package.json").write_text(json.dumps({"dependencies": {package: version}}))
        subprocess.run(["npm", "install", "--silent", "--ignore-scripts"], cwd=folder, check=True)
    port = _free_port()
    settings = {"NODE_PATH": str(folder / "node_modules"), "NODE_ENV": "production"}
    return _serving(["node", str(program), str(port)], port, settings)


def require_nchan() -> None:
    """It must be installed: its temporary folder is compiled in, and cannot be set."""
    if not _NCHAN.exists():
        raise click.ClickException("fan-out needs Debian's Nchan: apt-get install nginx libnginx-mod-nchan")


@contextmanager
def nchan() -> Iterator[int]:
    port = _free_port()
    with tempfile.TemporaryDirectory() as folder:
        settings = Template((_HERE / "nchan.conf").read_text()).substitute(module=_NCHAN, port=port)
        Path(folder, "nginx.conf").write_text(settings)
        with _serving(["/usr/sbin/nginx", "-p", folder, "-e", "stderr", "-c", "nginx.conf"], port):
            yield port


@contextmanager
def _serving(command: Sequence[str], port: int, env: Mapping[str, str] | None = None) -> Iterator[int]:
    with subprocess.Popen(command, env={**os.environ, **(env or {})}) as server:
        try:
            deadline = time.monotonic() + 30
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
