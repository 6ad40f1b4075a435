"""A whole stack on this machine, for `rtff up`, `rtff demo`, the tests and the benchmarks."""

import os
import shutil
import signal
import threading
from collections.abc import Callable, Mapping
from contextlib import ExitStack
from typing import Self

from rtff_cli.client import Client
from rtff_cli.front_door.knocking import keep_knocking
from rtff_cli.front_door.nginx import Doors, Nginx, check_tls
from rtff_cli.front_door.readiness import DESCRIBED_WORKERS, has_a_match, knows_the_games
from rtff_cli.launcher import leftovers
from rtff_cli.launcher.child import Child, python_module
from rtff_cli.launcher.errors import LaunchError
from rtff_cli.launcher.existing import check_broker, check_database
from rtff_cli.launcher.fleet import Environment, Fleet
from rtff_cli.launcher.folder import DataFolder, Running, Secrets, write_json
from rtff_cli.launcher.limits import raise_file_limit
from rtff_cli.launcher.plan import Plan, check_counts
from rtff_cli.launcher.ports import (
    LOOPBACK,
    Ports,
    answers,
    claimable_address,
    host_and_port,
    lan_address,
    reachable_address,
)
from rtff_cli.launcher.postgres import Postgres
from rtff_cli.launcher.programs import find_nginx
from rtff_cli.launcher.rabbitmq import RabbitMq
from rtff_cli.launcher.scaling import answer_requests
from rtff_cli.launcher.supervisor import Supervisor
from rtff_scoring.games.totally_football.deck_files import decks_named_by

# nginx does not say when a reload is done, and until then it sends requests to the old list.
RELOAD_SECONDS = 1


class Stack:
    """Use it once, as a context manager or by `start` and `stop`. A child's name may leave out its ".1"."""

    url: str
    lan_url: str | None
    operator_token: str
    signing_key: str
    amqp_url: str
    amqp_prefix: str

    def __init__(self, plan: Plan, say: Callable[[str], None] = lambda line: None) -> None:
        self.plan = plan
        self.folder = DataFolder(plan.data)
        self._settings = {**{k: v for k, v in os.environ.items() if k.startswith("RTFF_")}, **plan.env}
        self._supervisor = Supervisor(self.folder, say)
        self._ports = Ports()
        self._scaling = threading.Lock()
        self._tender = threading.Thread(target=self._tend, name="stack", daemon=True)
        self._cleanup = ExitStack()

    def __enter__(self) -> Self:
        return self.start()

    def __exit__(self, *exception: object) -> None:
        self.stop()

    def start(self) -> Self:
        """Returns when a game can be played. On failure nothing is left running."""
        try:
            self._start()
        except BaseException:
            self.stop()
            raise
        return self

    def stop(self) -> None:
        self._supervisor.stopping.set()
        if self._tender.is_alive():
            self._tender.join()
        with self._cleanup:
            self._supervisor.close()

    def client(self, token: str | None = None) -> Client:
        return self._client.as_(token)

    def operator(self) -> Client:
        return self.client(self.operator_token)

    def database_url(self, service: str | None = None) -> str:
        """A service's own role, or with no service the administrator's."""
        return self._environment.database_url(service) if service else self._environment.admin_url

    def children(self) -> list[str]:
        return [child.name for child in self._supervisor.children()]

    def pid(self, name: str) -> int:
        process = self._supervisor.child(name).process
        assert process
        return process.pid

    def address(self, name: str) -> str:
        return f"{LOOPBACK}:{self._supervisor.child(name).port}"

    def log(self, name: str) -> str:
        return self._supervisor.log(self._supervisor.child(name)).read_text(errors="replace")

    def kill(self, name: str, *, restart: bool = True) -> None:
        self._supervisor.halt([self._supervisor.child(name)], politely=False)
        if restart:
            self.revive(name)

    def restart(self, name: str) -> None:
        self._supervisor.halt([self._supervisor.child(name)])
        self.revive(name)

    def revive(self, name: str) -> None:
        self._supervisor.start(self._supervisor.child(name))

    def freeze(self, name: str) -> None:
        self._signal(name, signal.SIGSTOP)

    def thaw(self, name: str) -> None:
        self._signal(name, signal.SIGCONT)

    def wait_ready(self) -> None:
        """Wait for every child that is meant to be running."""
        self._supervisor.wait_ready(child for child in self._supervisor.children() if child.keep_alive)

    def scale(self, counts: Mapping[str, int]) -> None:
        check_counts(counts)
        with self._scaling:
            before = self._fleet.counts()
            try:
                self._supervisor.wait_ready(self._fleet.grow(counts))
            except LaunchError:
                self._fleet.retire(self._fleet.shrink(before))
                raise
            surplus = self._fleet.shrink(counts)
            self._configure_front_door()
            if surplus:
                self._supervisor.stopping.wait(RELOAD_SECONDS)
            self._fleet.retire(surplus)
            self._publish()

    def _start(self) -> None:
        plan, supervisor = self.plan, self._supervisor
        counts = plan.all_counts()
        decks_named_by(self._settings)
        if plan.tls:
            check_tls(plan.tls)
        if plan.database_url:
            check_database(plan.database_url)
        if plan.amqp_url:
            check_broker(plan.amqp_url)
        raise_file_limit()
        self._cleanup.callback(self._ports.close)
        supervisor.open()
        doors = self._choose_doors()
        access_log = self.folder.logs / "nginx.log"
        shutil.rmtree(self.folder.run / "nginx", ignore_errors=True)
        self._nginx = Nginx(
            find_nginx(supervisor.say), self.folder.run / "nginx", doors, access_log, self._settings
        )

        # RabbitMQ is by far the slowest to boot, so everything else is done while it does.
        secrets = self.folder.secrets()
        postgres = rabbitmq = None
        if not (admin_url := plan.database_url):
            postgres = Postgres(supervisor, self._ports.reserve(), secrets.postgres)
            self._cleanup.callback(postgres.close)
            admin_url = postgres.url
        if not (amqp_url := plan.amqp_url):
            rabbitmq = RabbitMq(supervisor, self._ports, secrets.rabbitmq)
            amqp_url = rabbitmq.url
        self._settle(amqp_url, secrets)
        self._environment = Environment(self._settings, admin_url, secrets)
        supervisor.say("Starting ...")
        if rabbitmq:
            rabbitmq.start()
        if postgres:
            postgres.start()
        env = self._environment.for_migration()
        site = Child("api-docs", python_module("rtff_cli.front_door.site", str(self._nginx.site)), env)
        supervisor.start(site, keep_alive=False)
        supervisor.finish(Child("migrate", python_module("rtff_cli", "migrate"), env))
        self._fleet = Fleet(supervisor, self._ports, self._environment)
        self._fleet.grow(counts)
        supervisor.finish(site)
        if rabbitmq:
            rabbitmq.wait()
        self.wait_ready()
        if "scoring-worker" in counts:
            workers = [self.address(name) for name in DESCRIBED_WORKERS if name in counts]
            supervisor.wait_until(lambda: all(map(knows_the_games, workers)), "the games' descriptions")
        if {"feed-api", "lobby-worker"} <= counts.keys():
            supervisor.wait_until(lambda: has_a_match(self.address("feed-api")), "the simulated match")
        # Whoever is answered at the front door must find the stack through its folder too.
        self._publish()
        self._open_front_door()
        self._tender.start()

    def _choose_doors(self) -> Doors:
        plan = self.plan
        self._port = plan.port or self._ports.reserve()
        address = claimable_address(plan.host, self._port)
        scheme = "https" if plan.tls else "http"
        self.url = f"{scheme}://{host_and_port(reachable_address(address), self._port)}"
        lan = lan_address(address)
        self.lan_url = lan and f"{scheme}://{host_and_port(lan, self._port)}"
        # A certificate is not for 127.0.0.1, so this machine's own commands get a plain door.
        self._side_port = self._ports.reserve()
        public, side = host_and_port(address, self._port), f"{LOOPBACK}:{self._side_port}"
        self._client = Client(f"http://{side}" if plan.tls else self.url)
        self._cleanup.callback(self._client.close)
        return Doors([side], public, plan.tls) if plan.tls else Doors([public, side])

    def _settle(self, amqp_url: str, secrets: Secrets) -> None:
        """Fill in the settings that were not given."""
        given = self._settings
        self.amqp_url = given["RTFF_AMQP_URL"] = amqp_url
        self.amqp_prefix = given["RTFF_AMQP_PREFIX"] = given.get("RTFF_AMQP_PREFIX") or "rtff"
        if not given.get("RTFF_SIGNING_KEY"):
            given["RTFF_SIGNING_KEY"] = secrets.signing_key
            given.setdefault("RTFF_OTHER_SIGNING_KEYS", ",".join(secrets.other_signing_keys))
        self.signing_key = given["RTFF_SIGNING_KEY"]
        token = given.get("RTFF_OPERATOR_TOKEN") or self.folder.operator_token()
        self.operator_token = given["RTFF_OPERATOR_TOKEN"] = token
        if self.lan_url and not self.plan.tls and not given.get("RTFF_PUBLIC_URL"):
            given["RTFF_PUBLIC_URL"] = self.lan_url

    def _open_front_door(self) -> None:
        claimable_address(self.plan.host, self._port)
        self._nginx.configure(self._fleet.upstreams())
        nginx = Child(
            "nginx",
            self._nginx.command,
            {"TZ": "UTC"},
            is_ready=lambda: answers(LOOPBACK, self._side_port),
            port=self._side_port,
            cwd=self.folder.run,
        )
        self._supervisor.wait_ready([self._supervisor.start(nginx)])
        keep_knocking(f"{LOOPBACK}:{self._side_port}", self._supervisor.stopping)

    def _configure_front_door(self) -> None:
        alive = self._supervisor.child("nginx").alive
        self._nginx.configure(self._fleet.upstreams(), self.pid("nginx") if alive else None)

    def _publish(self) -> None:
        running = Running(
            url=self.url,
            local_url=self._client.url,
            operator_token=self.operator_token,
            signing_key=self.signing_key,
            other_signing_keys=tuple(
                self._settings.get("RTFF_OTHER_SIGNING_KEYS", "").replace(",", " ").split()
            ),
            database_url=self.database_url(),
            amqp_url=self.amqp_url,
            amqp_prefix=self.amqp_prefix,
            counts=self._fleet.counts(),
            addresses={name: self.address(name) for name in self.children() if "." in name},
        )
        write_json(self.folder.running_file, running)
        targets = [
            {"targets": [address], "labels": {"process": name.partition(".")[0], "instance": name}}
            for name, address in running.addresses.items()
        ]
        write_json(self.folder.targets_file, targets)

    def _tend(self) -> None:
        while not self._supervisor.stopping.wait(0.25):
            try:
                answer_requests(self.folder, self.scale)
                if self.plan.tls:
                    with self._scaling:
                        self._configure_front_door()
            except OSError as error:
                self._supervisor.say(f"Could not use the data folder: {error}")
                self._supervisor.stopping.wait(10)

    def _signal(self, name: str, number: int) -> None:
        trace = self._supervisor.child(name).trace
        assert trace
        leftovers.send(leftovers.family(trace, self.folder.path), number)
