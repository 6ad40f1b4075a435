"""A private PostgreSQL server."""

import os
import pwd
import shutil
import signal
import sys
from pathlib import Path
from typing import Any

import psycopg

from rtff_cli.launcher.child import Child
from rtff_cli.launcher.errors import LaunchError
from rtff_cli.launcher.folder import write_private
from rtff_cli.launcher.ports import LOOPBACK
from rtff_cli.launcher.programs import find_postgres
from rtff_cli.launcher.supervisor import Supervisor

MAX_CONNECTIONS = 500
SETTINGS = {
    "listen_addresses": LOOPBACK,
    "unix_socket_directories": "",  # A socket's path may be only 107 bytes long.
    "max_connections": MAX_CONNECTIONS,
    "shared_buffers": "256MB",
    "jit": "off",
    "timezone": "UTC",
    "log_timezone": "UTC",
}


class Postgres:
    def __init__(self, supervisor: Supervisor, port: int, password: str) -> None:
        self._supervisor = supervisor
        self._folder = supervisor.folder.path / "postgres"
        self._port = port
        self._password = password
        self._descriptors: list[int] = []
        self._server_url = f"postgresql://rtff:{password}@{LOOPBACK}:{port}"
        self.url = f"{self._server_url}/rtff"
        made_by = self._folder / "PG_VERSION"
        self.program = find_postgres(int(made_by.read_text()) if made_by.exists() else None, supervisor.say)

    def start(self) -> None:
        """Returns once the database takes connections."""
        if not self._folder.exists():
            self._initialise()
        # We hold the folder's lock, so this is stale; after a reboot its process id may be in use again.
        (self._folder / "postmaster.pid").unlink(missing_ok=True)
        path, options = self._hand_over(self._folder)
        settings = [f"--{name}={value}" for name, value in SETTINGS.items()]
        server = Child(
            "postgres",
            [str(self.program.path), "-D", path, "-p", str(self._port), *settings],
            self._env(),
            is_ready=self._is_ready,
            port=self._port,
            cwd=Path("/"),
            stop_signal=signal.SIGINT,  # Its "fast" shutdown.
            stop_order=3,
            grace=30,
            popen_options=options,
        )
        self._supervisor.wait_ready([self._supervisor.start(server)])
        with psycopg.connect(f"{self._server_url}/postgres", autocommit=True) as connection:
            if not connection.execute("SELECT FROM pg_database WHERE datname = 'rtff'").rowcount:
                connection.execute("CREATE DATABASE rtff")

    def close(self) -> None:
        while self._descriptors:
            os.close(self._descriptors.pop())

    def _initialise(self) -> None:
        # Made aside and then moved, so that an interrupted first start leaves no half of a database.
        aside = self._supervisor.folder.run / "initdb"
        shutil.rmtree(aside, ignore_errors=True)
        (aside / "cluster").mkdir(mode=0o700, parents=True)
        write_private(aside / "password", self._password)
        path, options = self._hand_over(aside)
        command = [str(self.program.path.with_name("initdb")), "-D", f"{path}/cluster", "--username=rtff"]
        command += [f"--pwfile={path}/password", "--auth=scram-sha-256", "--encoding=UTF8", "--locale=C"]
        self._supervisor.finish(Child("initdb", command, self._env(), cwd=Path("/"), popen_options=options))
        (aside / "cluster").rename(self._folder)
        shutil.rmtree(aside)

    def _hand_over(self, folder: Path) -> tuple[str, dict[str, Any]]:
        """PostgreSQL refuses to run as root. Gives the folder's path for it, and how to start it."""
        if os.geteuid() != 0:
            return str(folder), {}
        account = pwd.getpwnam("nobody")
        if folder.stat().st_uid != account.pw_uid:
            for path in (*folder.rglob("*"), folder):
                os.chown(path, account.pw_uid, account.pw_gid, follow_symlinks=False)
        options: dict[str, Any] = {"user": account.pw_uid, "group": account.pw_gid, "extra_groups": []}
        if sys.platform == "linux":
            # Through an open descriptor it reaches its own folder, though those above are closed to it.
            self._descriptors.append(descriptor := os.open(folder, os.O_RDONLY))
            return f"/proc/self/fd/{descriptor}", {**options, "pass_fds": [descriptor]}
        for parent in folder.parents:
            if parent.is_relative_to(self._supervisor.folder.path):
                parent.chmod(0o711)
            elif not parent.stat().st_mode & 0o001:
                raise LaunchError(
                    f"PostgreSQL cannot run as root, nor enter {parent}. Choose another --data."
                )
        return str(folder), options

    def _env(self) -> dict[str, str]:
        return {"PATH": self.program.search_path, "LC_ALL": "C", "TZ": "UTC"}

    def _is_ready(self) -> bool:
        try:
            psycopg.connect(f"{self._server_url}/postgres", connect_timeout=2).close()
        except psycopg.OperationalError:
            return False
        return True
