"""The data folder: who holds it, its secrets, and what it says of the stack that runs in it."""

import fcntl
import os
import secrets
import time
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

import msgspec
import psutil

from rtff_cli.launcher.errors import FolderInUse, LaunchError
from rtff_cli.processes import SERVICES

T = TypeVar("T")


class Secrets(msgspec.Struct, frozen=True):
    signing_key: str
    postgres: str
    rabbitmq: str
    roles: dict[str, str]
    other_signing_keys: tuple[str, ...] = ()


class Running(msgspec.Struct, frozen=True):
    """What other commands need to know of a stack that is ready."""

    url: str
    local_url: str
    operator_token: str
    signing_key: str
    database_url: str
    amqp_url: str
    amqp_prefix: str
    counts: dict[str, int]
    addresses: dict[str, str]
    other_signing_keys: tuple[str, ...] = ()


def write_private(path: Path, content: str | bytes) -> None:
    """Replace a file whole or not at all. Only its owner can ever read it."""
    draft = path.with_name(f".{path.name}.{secrets.token_hex(4)}")
    with open(os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600), "wb") as file:
        file.write(content.encode() if isinstance(content, str) else content)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)


def write_json(path: Path, value: Any) -> None:
    write_private(path, msgspec.json.format(msgspec.json.encode(value)) + b"\n")


def read_json(path: Path, kind: type[T]) -> T | None:
    try:
        return msgspec.json.decode(path.read_bytes(), type=kind)
    except FileNotFoundError:
        return None
    except (OSError, msgspec.DecodeError) as error:
        raise LaunchError(f"Cannot read {path}: {error}") from None


class DataFolder:
    def __init__(self, path: Path) -> None:
        self.path = path.expanduser().resolve()
        self.logs = self.path / "logs"
        self.run = self.path / "run"  # Nothing in here outlives a stack.
        self.secrets_file = self.path / "secrets.json"
        self.token_file = self.path / "operator-token"
        self.targets_file = self.path / "prometheus-targets.json"
        self.running_file = self.run / "stack.json"
        self.children_file = self.run / "children.json"
        self._lock_file = self.path / "lock"
        self.lock_descriptor: int | None = None

    def lock(self) -> None:
        try:
            self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
            descriptor = os.open(self._lock_file, os.O_RDWR | os.O_CREAT, 0o600)
        except OSError as error:
            raise LaunchError(f"Cannot use {self.path} as the data folder: {error.strerror}.") from None
        started = time.monotonic()
        while not _try_lock(descriptor, fcntl.LOCK_EX):
            # A holder that is dead has a guard, which keeps the lock while it ends the children.
            holder = self._holder()
            if time.monotonic() - started > (0.2 if holder else 30):
                os.close(descriptor)
                who = f"another rtff (process {holder})" if holder else "another rtff"
                raise FolderInUse(
                    f"{self.path} is already in use by {who}. Stop it, or choose another --data."
                )
            time.sleep(0.05)
        self.lock_descriptor = descriptor
        os.ftruncate(descriptor, 0)
        os.write(descriptor, b"%d\n" % os.getpid())
        for stale in (self.running_file, *self.run.glob("*.scale"), *self.run.glob("*.reply")):
            stale.unlink(missing_ok=True)
        for folder in (self.logs, self.run):
            folder.mkdir(mode=0o700, exist_ok=True)

    def unlock(self) -> None:
        if self.lock_descriptor is not None:
            self.running_file.unlink(missing_ok=True)
            os.close(self.lock_descriptor)
            self.lock_descriptor = None

    def running(self) -> Running | None:
        try:
            with self._lock_file.open("rb") as file:
                if _try_lock(file.fileno(), fcntl.LOCK_SH) or self._holder() is None:
                    return None
        except FileNotFoundError:
            return None
        except OSError as error:
            raise LaunchError(f"Cannot read {self.path}: {error.strerror}.") from None
        return read_json(self.running_file, Running)

    def has_run_a_stack(self) -> bool:
        return self.targets_file.exists()

    def secrets(self) -> Secrets:
        if found := read_json(self.secrets_file, Secrets):
            return found
        if (self.path / "postgres").exists():
            raise LaunchError(
                f"{self.secrets_file} is missing, and the database beside it needs its passwords."
            )
        made = Secrets(
            signing_key=secrets.token_hex(32),
            postgres=secrets.token_hex(24),
            rabbitmq=secrets.token_hex(24),
            roles={service: secrets.token_hex(24) for service in SERVICES},
        )
        write_json(self.secrets_file, made)
        return made

    def operator_token(self) -> str:
        if not self.token_file.exists():
            write_private(self.token_file, secrets.token_hex(24) + "\n")
        return self.token_file.read_text().strip()

    def _holder(self) -> int | None:
        with suppress(OSError, ValueError, psutil.Error):
            pid = int(self._lock_file.read_text())
            if psutil.Process(pid).status() != psutil.STATUS_ZOMBIE:
                return pid
        return None


def _try_lock(descriptor: int, kind: int) -> bool:
    try:
        fcntl.flock(descriptor, kind | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True
