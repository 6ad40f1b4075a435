"""Finding PostgreSQL, RabbitMQ and nginx: the machine's own if they will do, else conda-forge's."""

import glob
import os
import re
import shutil
import subprocess
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from rtff_cli.launcher import conda
from rtff_cli.launcher.errors import LaunchError

OLDEST_POSTGRES = 14  # For idle_session_timeout, which frees a frozen worker's shards.

Version = tuple[int, ...]
Say = Callable[[str], None]


@dataclass(frozen=True)
class Program:
    path: Path
    version: Version
    search_path: str  # The PATH to run it with.
    build: str = ""


def find_postgres(major: int | None, say: Say) -> Program:
    """A data folder can be opened only by the major version that made it."""

    def inspect(path: Path, search_path: str) -> Program | None:
        whole = path.with_name("initdb").exists()
        # As root, it is run by an account that cannot enter private folders.
        open_to_all = os.geteuid() != 0 or all(folder.stat().st_mode & 0o001 for folder in path.parents)
        version = _version(_output(path, "--version")) if whole and open_to_all else ()
        suits = version and (version[0] == major if major else version[0] >= OLDEST_POSTGRES)
        return Program(path, version, search_path) if suits else None

    places = [
        "/usr/lib/postgresql/*/bin/postgres",
        "/usr/pgsql-*/bin/postgres",
        "/opt/homebrew/opt/postgresql*/bin/postgres",
        "/usr/local/opt/postgresql*/bin/postgres",
    ]
    package = conda.Package("PostgreSQL", "postgresql", str(major or 18), "bin/postgres")
    return _find(inspect, _on_machine("postgres", places), package, say)


def find_rabbitmq(series: Version | None, say: Say) -> Program:
    """RabbitMQ opens the files of its own series and, at best, of the one before."""

    def inspect(path: Path, search_path: str) -> Program | None:
        # Only the real script lies beside the plugins. The one on Debian's PATH switches user.
        plugin = next(path.parent.parent.glob("plugins/rabbit_common-*"), None)
        version = _version(plugin.name) if plugin and shutil.which("erl", path=search_path) else ()
        suits = version[:2] in (series, (series[0], series[1] + 1)) if series else version >= (3, 10)
        return Program(path, version, search_path) if suits else None

    places = [
        "/usr/lib/rabbitmq/bin/rabbitmq-server",
        "/opt/homebrew/opt/rabbitmq/sbin/rabbitmq-server",
        "/usr/local/opt/rabbitmq/sbin/rabbitmq-server",
    ]
    wanted = ".".join(map(str, series or (4, 2)))
    package = conda.Package("RabbitMQ", "rabbitmq-server", wanted, "lib/rabbitmq/sbin/rabbitmq-server")
    return _find(inspect, _on_machine("rabbitmq-server", places), package, say)


def find_nginx(say: Say) -> Program:
    def inspect(path: Path, search_path: str) -> Program | None:
        build = _output(path, "-V")
        suits = _version(build) >= (1, 18) and all(
            f"http_{name}_module" in build for name in ("ssl", "realip")
        )
        return Program(path, _version(build), search_path, build) if suits else None

    package = conda.Package("nginx", "nginx", "1", "sbin/nginx")
    return _find(inspect, _on_machine("nginx", ["/usr/sbin/nginx"]), package, say)


def _find(
    inspect: Callable[[Path, str], Program | None],
    on_machine: Iterator[Path],
    package: conda.Package,
    say: Say,
) -> Program:
    search_path = os.environ.get("PATH", os.defpath)
    source = os.environ.get("RTFF_PROGRAMS") or "any"
    if source not in ("any", "machine", "conda-forge"):
        raise LaunchError(f"RTFF_PROGRAMS must be any, machine or conda-forge, not {source!r}.")
    if source != "conda-forge":
        for path in on_machine:
            if program := inspect(path, search_path):
                return program
    if source == "machine":
        raise LaunchError(
            f"This machine has no suitable {package.title}, and RTFF_PROGRAMS forbids fetching it."
        )
    prefix = conda.fetched(package, say)
    if program := inspect(prefix / package.executable, f"{prefix / 'bin'}{os.pathsep}{search_path}"):
        return program
    raise LaunchError(
        f"The {package.title} in {prefix} does not run here. Delete that folder to fetch it again."
    )


def _on_machine(name: str, patterns: list[str]) -> Iterator[Path]:
    if on_path := shutil.which(name):
        yield Path(on_path).resolve()
    for pattern in patterns:
        for path in sorted(glob.glob(pattern), reverse=True):
            yield Path(path).resolve()


def _output(path: Path, flag: str) -> str:
    try:
        done = subprocess.run([path, flag], capture_output=True, text=True, timeout=30, cwd="/")
    except (OSError, subprocess.TimeoutExpired):
        return ""
    return "" if done.returncode else done.stdout + done.stderr


def _version(text: str) -> Version:
    found = re.search(r"\d+(\.\d+)+", text)
    return tuple(map(int, found[0].split("."))) if found else ()
