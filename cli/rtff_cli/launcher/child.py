"""One supervised process and its log."""

import shutil
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import psutil

from rtff_cli.launcher.errors import LaunchError
from rtff_cli.launcher.leftovers import MARK, Trace

MAX_LOG_BYTES = 10_000_000


def python_module(module: str, *arguments: str) -> list[str]:
    # -P keeps files in the current folder from shadowing our packages.
    return [sys.executable, "-P", "-m", module, *arguments]


@dataclass(eq=False)
class Child:
    name: str
    command: Sequence[str]
    env: Mapping[str, str]
    is_ready: Callable[[], bool] = lambda: True
    port: int = 0
    cwd: Path | None = None
    stop_signal: int = signal.SIGTERM
    stop_order: int = 0  # Lower numbers stop first.
    grace: float = 8
    popen_options: Mapping[str, Any] = field(default_factory=dict)

    keep_alive: bool = field(default=True, init=False)
    process: "subprocess.Popen[bytes] | None" = field(default=None, init=False)
    trace: Trace | None = field(default=None, init=False)
    spawned_at: float = field(default=0, init=False)
    quick_exits: int = field(default=0, init=False)
    restart_at: float | None = field(default=None, init=False)

    def spawn(self, data: Path, log: Path) -> None:
        self.spawned_at, self.restart_at = time.monotonic(), None
        try:
            with log.open("ab") as output:
                # In a session of its own, Ctrl-C reaches only the launcher, which stops things in order.
                self.process = subprocess.Popen(
                    self.command,
                    env={**self.env, MARK: str(data)},
                    cwd=self.cwd,
                    stdin=subprocess.DEVNULL,
                    stdout=output,
                    stderr=output,
                    start_new_session=True,
                    **self.popen_options,
                )
        except OSError as error:
            raise LaunchError(f"Cannot start {self.name}: {error}") from None
        pid = self.process.pid
        self.trace = Trace(self.name, pid, psutil.Process(pid).create_time(), self.stop_signal)

    @property
    def alive(self) -> bool:
        return self.process is not None and self.process.poll() is None


def trim_log(log: Path) -> None:
    """Keep one earlier part. Children append to the file itself, so it is emptied, not renamed."""
    if log.stat().st_size > MAX_LOG_BYTES:
        with log.open("r+b") as current, log.with_name(f"{log.name}.1").open("wb") as earlier:
            current.seek(-MAX_LOG_BYTES, 2)
            shutil.copyfileobj(current, earlier)
            current.truncate(0)


def last_words(log: Path) -> str:
    """The end of a log, to explain a failure."""
    lines = log.read_bytes()[-4000:].decode(errors="replace").strip().splitlines()
    if lines and lines[-1].startswith("Error: "):
        return lines[-1].removeprefix("Error: ")
    return "\n  ".join([f"The end of {log}:", *lines[-15:]])
