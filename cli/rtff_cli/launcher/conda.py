"""Fetching a program from conda-forge, once, into a cache that all of this user's stacks share."""

import fcntl
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from rtff_cli.launcher.child import python_module
from rtff_cli.launcher.errors import LaunchError


@dataclass(frozen=True)
class Package:
    title: str
    name: str
    series: str
    executable: str


def cache_folder() -> Path:
    """RabbitMQ's scripts break on a space in their path, and root's home is closed to PostgreSQL."""
    plain = re.compile(r"[\w/.+@-]+", re.ASCII).fullmatch
    if chosen := os.environ.get("RTFF_CACHE"):
        folder = Path(chosen).expanduser().resolve()
        if not plain(str(folder)):
            raise LaunchError(f"RTFF_CACHE may hold only letters, digits and / . + @ _ -, unlike {folder}.")
        return folder
    mac = sys.platform == "darwin"
    if os.geteuid() == 0:
        base = "/Library/Caches" if mac else "/var/cache"
    else:
        base = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser(
            "~/Library/Caches" if mac else "~/.cache"
        )
    folder = Path(base, "rtff")
    nearest = next(path for path in (folder, *folder.parents) if os.path.exists(path))
    if plain(str(folder)) and os.access(nearest, os.W_OK):
        return folder
    folder = Path(f"/var/tmp/rtff-{os.geteuid()}")
    folder.mkdir(mode=0o755, exist_ok=True)
    if folder.lstat().st_uid != os.geteuid():
        raise LaunchError(f"{folder} belongs to somebody else. Name a folder of your own in RTFF_CACHE.")
    return folder


def fetched(package: Package, say: Callable[[str], None]) -> Path:
    """The folder in which the package is installed."""
    cache = cache_folder()
    prefix = cache / f"{package.name}-{package.series}"
    complete = prefix / ".complete"
    if complete.exists():
        return prefix
    try:
        if not cache.exists():
            cache.mkdir(parents=True, exist_ok=True)
            cache.chmod(0o755)
        with (cache / "lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            if not complete.exists():
                say(f"Fetching {package.title} from conda-forge into {prefix} (only this once)")
                shutil.rmtree(prefix, ignore_errors=True)
                _install(package, prefix, say)
                complete.touch()
    except OSError as error:
        raise LaunchError(f"Cannot write to {cache}: {error.strerror}. Name another in RTFF_CACHE.") from None
    return prefix


def _install(package: Package, prefix: Path, say: Callable[[str], None]) -> None:
    # In a process of its own, a download can be interrupted, and its threads do not linger.
    command = python_module(
        "rtff_cli.launcher.conda_install", f"{package.name} {package.series}.*", str(prefix)
    )
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, umask=0o022) as installer:
        assert installer.stdout
        line = ""
        try:
            for line in installer.stdout:
                if line.startswith(" "):
                    say(line.rstrip())
        except BaseException:
            installer.kill()
            raise
    if installer.returncode:
        raise LaunchError(
            f"Could not fetch {package.title} from conda-forge ({line.strip()}). "
            "Check the network, or install it with this machine's package manager."
        )
