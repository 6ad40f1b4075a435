"""A private RabbitMQ server, with an Erlang port mapper of its own."""

import shutil
import socket
from contextlib import suppress

from rtff_cli.launcher.child import Child
from rtff_cli.launcher.errors import LaunchError
from rtff_cli.launcher.folder import write_private
from rtff_cli.launcher.ports import LOOPBACK, Ports, answers
from rtff_cli.launcher.programs import find_rabbitmq
from rtff_cli.launcher.supervisor import Supervisor

# No busy-waiting and no pinning to cores, which the services share; and clustering on loopback only.
ERLANG_FLAGS = (
    "+sbwt none +sbwtdcpu none +sbwtdio none +stbt u -start_epmd false "
    "-kernel inet_dist_use_interface {127,0,0,1}"
)


class RabbitMq:
    def __init__(self, supervisor: Supervisor, ports: Ports, password: str) -> None:
        self._supervisor = supervisor
        self._folder = supervisor.folder.path / "rabbitmq"
        self._password = password
        self._port, self._epmd_port, self._cluster_port = ports.reserve(), ports.reserve(), ports.reserve()
        self.url = f"amqp://rtff:{password}@{LOOPBACK}:{self._port}/%2F"
        # Written once it has started, so its absence marks a first start that was cut short.
        self._series_file = self._folder / "series"
        series = (
            tuple(map(int, self._series_file.read_text().split("."))) if self._series_file.exists() else None
        )
        self.program = find_rabbitmq(series, supervisor.say)

    def start(self) -> None:
        """Returns at once: it boots slowly, and much can be done meanwhile."""
        if not self._series_file.exists():
            shutil.rmtree(self._folder, ignore_errors=True)
        self._folder.mkdir(mode=0o700, exist_ok=True)
        env = self._configure()
        epmd = shutil.which("epmd", path=self.program.search_path)
        if epmd is None:
            raise LaunchError("Erlang's epmd is not on the PATH. Set RTFF_PROGRAMS=conda-forge to fetch one.")
        mapper = Child(
            "epmd",
            [epmd],
            env,
            is_ready=lambda: answers(LOOPBACK, self._epmd_port),
            port=self._epmd_port,
            cwd=self._folder,
            stop_order=4,
        )
        self._supervisor.wait_ready([self._supervisor.start(mapper)])
        server = Child(
            "rabbitmq",
            [str(self.program.path)],
            env,
            is_ready=self._is_ready,
            port=self._port,
            cwd=self._folder,
            stop_order=2,
            grace=0,  # While it boots it ignores a request to stop.
        )
        self._supervisor.start(server)

    def wait(self) -> None:
        server = self._supervisor.child("rabbitmq")
        self._supervisor.wait_ready([server])
        server.grace = 20
        write_private(self._series_file, ".".join(map(str, self.program.version[:2])))

    def _configure(self) -> dict[str, str]:
        settings = {
            "listeners.tcp.1": f"{LOOPBACK}:{self._port}",
            "default_user": "rtff",
            "default_pass": self._password,
            "log.console.level": "warning",
        }
        write_private(self._folder / "rabbitmq.conf", "".join(f"{k} = {v}\n" for k, v in settings.items()))
        write_private(self._folder / "enabled_plugins", "[].\n")
        write_private(self._folder / "rabbitmq-env.conf", "")
        return {
            "PATH": self.program.search_path,
            "HOME": str(self._folder),
            "LANG": "C.UTF-8",
            "ERL_EPMD_PORT": str(self._epmd_port),
            "ERL_EPMD_ADDRESS": LOOPBACK,
            "ERL_CRASH_DUMP_SECONDS": "0",
            "ERL_AFLAGS": "-kernel inet_dist_use_interface {127,0,0,1}",
            # Makes its script become the server, so that the child's process id is the server's.
            "RUNNING_UNDER_SYSTEMD": "true",
            "RABBITMQ_SERVER_ADDITIONAL_ERL_ARGS": ERLANG_FLAGS,
            "RABBITMQ_NODENAME": "rtff@localhost",
            "RABBITMQ_DIST_PORT": str(self._cluster_port),
            "RABBITMQ_LOGS": "-",
            "RABBITMQ_CONFIG_FILE": str(self._folder / "rabbitmq.conf"),
            "RABBITMQ_CONFIG_FILES": str(self._folder / "conf.d"),
            "RABBITMQ_ADVANCED_CONFIG_FILE": str(self._folder / "advanced.config"),
            "RABBITMQ_CONF_ENV_FILE": str(self._folder / "rabbitmq-env.conf"),
            "RABBITMQ_ENABLED_PLUGINS_FILE": str(self._folder / "enabled_plugins"),
            "RABBITMQ_MNESIA_BASE": str(self._folder / "data"),
            "RABBITMQ_LOG_BASE": str(self._folder / "log"),
        }

    def _is_ready(self) -> bool:
        with suppress(OSError), socket.create_connection((LOOPBACK, self._port), timeout=2) as probe:
            probe.sendall(b"AMQP\x00\x00\x09\x01")
            return bool(probe.recv(1))
        return False
