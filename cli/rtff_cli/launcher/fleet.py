"""The services' own processes: their settings, and how many of each there are."""

import os
from collections.abc import Mapping
from dataclasses import dataclass

from rtff_cli.front_door.readiness import is_ready
from rtff_cli.launcher.child import Child, python_module
from rtff_cli.launcher.folder import Secrets
from rtff_cli.launcher.ports import LOOPBACK, Ports
from rtff_cli.launcher.supervisor import Supervisor
from rtff_cli.processes import BEHIND_FRONT_DOOR, password_variable, service_of
from rtff_shared.migrations import service_url


@dataclass(frozen=True)
class Environment:
    """What each child is told. A service gets its own database role and no other."""

    settings: Mapping[str, str]
    admin_url: str
    secrets: Secrets

    def database_url(self, service: str) -> str:
        return service_url(self.admin_url, service, self.secrets.roles[service])

    def for_service(self, service: str) -> dict[str, str]:
        return {**os.environ, **self.settings, "RTFF_DATABASE_URL": self.database_url(service)}

    def for_migration(self) -> dict[str, str]:
        passwords = {password_variable(service): password for service, password in self.secrets.roles.items()}
        return {**os.environ, **self.settings, **passwords, "RTFF_DATABASE_URL": self.admin_url}


class Fleet:
    def __init__(self, supervisor: Supervisor, ports: Ports, environment: Environment) -> None:
        self._supervisor = supervisor
        self._ports = ports
        self._environment = environment
        self._replicas: dict[str, list[Child]] = {}

    def counts(self) -> dict[str, int]:
        return {process: len(replicas) for process, replicas in self._replicas.items()}

    def upstreams(self) -> dict[str, list[str]]:
        return {
            process: [f"{LOOPBACK}:{child.port}" for child in replicas]
            for process, replicas in self._replicas.items()
            if process in BEHIND_FRONT_DOOR
        }

    def grow(self, counts: Mapping[str, int]) -> list[Child]:
        """Start what is missing, and return it without waiting."""
        added = []
        for process, count in counts.items():
            replicas = self._replicas.setdefault(process, [])
            while len(replicas) < count:
                replicas.append(self._supervisor.start(self._replica(process, len(replicas) + 1)))
                added.append(replicas[-1])
        return added

    def shrink(self, counts: Mapping[str, int]) -> list[Child]:
        """Forget the surplus, and return it still running: the front door must first stop sending to it."""
        surplus = []
        for process, count in counts.items():
            surplus += self._replicas[process][count:]
            del self._replicas[process][count:]
        return surplus

    def retire(self, children: list[Child]) -> None:
        self._supervisor.remove(children)
        for child in children:
            self._ports.release(child.port)

    def _replica(self, process: str, number: int) -> Child:
        port = self._ports.reserve()
        address = f"{LOOPBACK}:{port}"
        return Child(
            f"{process}.{number}",
            python_module("rtff_cli", "serve", process, "--listen", address),
            self._environment.for_service(service_of(process)),
            is_ready=lambda: is_ready(address),
            port=port,
            stop_order=1,
        )
