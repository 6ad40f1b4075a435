"""What a stack is asked to be."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from rtff_cli.launcher.errors import LaunchError
from rtff_cli.processes import PROCESSES, SERVICES, service_of

MAX_REPLICAS = 16


@dataclass(frozen=True)
class Tls:
    certificate: Path
    key: Path


@dataclass(frozen=True)
class Plan:
    data: Path
    port: int = 0  # 0 is any free port.
    host: str = "127.0.0.1"
    counts: Mapping[str, int] = field(default_factory=dict)  # One of each process unless named here.
    env: Mapping[str, str] = field(default_factory=dict)  # Added to this process's own settings.
    database_url: str | None = None  # An existing server, instead of a private one.
    amqp_url: str | None = None
    tls: Tls | None = None
    services: tuple[str, ...] = SERVICES  # Tests of one service need not pay for the others.

    def all_counts(self) -> dict[str, int]:
        check_counts(self.counts)
        return {name: self.counts.get(name, 1) for name in PROCESSES if service_of(name) in self.services}


def check_counts(counts: Mapping[str, int]) -> None:
    for name, count in counts.items():
        if name not in PROCESSES:
            raise LaunchError(f"There is no process called {name!r}. There are: {', '.join(PROCESSES)}.")
        if not 1 <= count <= MAX_REPLICAS:
            raise LaunchError(f"A stack runs 1 to {MAX_REPLICAS} of {name}, not {count}.")
