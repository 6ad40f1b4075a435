"""Real PostgreSQL and RabbitMQ servers for the tests."""

import os
import secrets
import tempfile
import warnings
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from rtff_cli.launcher.folder import DataFolder
from rtff_cli.launcher.ports import Ports
from rtff_cli.launcher.postgres import MAX_CONNECTIONS, Postgres
from rtff_cli.launcher.rabbitmq import RabbitMq
from rtff_cli.launcher.supervisor import Supervisor

# The same as in docker-compose.yml.
POSTGRES_IMAGE = "postgres:17.6"
RABBITMQ_IMAGE = "rabbitmq:4.1.4"


@dataclass(frozen=True)
class Servers:
    source: str
    database_url: str
    amqp_url: str


def open_servers():
    """Those that the settings name; else containers, if a Docker engine answers; else the launcher's."""
    urls = os.environ.get("RTFF_TEST_DATABASE_URL"), os.environ.get("RTFF_TEST_AMQP_URL")
    if any(urls):
        return _existing(*urls)
    return _containers() if _docker_answers() else _launched()


@contextmanager
def _existing(database_url, amqp_url):
    assert database_url, "RTFF_TEST_AMQP_URL needs RTFF_TEST_DATABASE_URL too"
    assert amqp_url, "RTFF_TEST_DATABASE_URL needs RTFF_TEST_AMQP_URL too"
    yield Servers("existing servers", database_url, amqp_url)


def _docker_answers():
    import docker
    import requests

    try:
        with closing(docker.from_env(timeout=5)) as engine:
            return engine.ping()
    except (docker.errors.DockerException, requests.RequestException):
        return False


@contextmanager
def _containers():
    with ExitStack() as cleanup:
        # testcontainers' RabbitMQ module uses what it, and pika, have deprecated.
        with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
            servers = _start_containers(cleanup)
        yield servers


def _start_containers(cleanup):
    from testcontainers.community.postgres import PostgresContainer
    from testcontainers.community.rabbitmq import RabbitMqContainer

    password = secrets.token_hex(16)
    postgres = PostgresContainer(POSTGRES_IMAGE, username="rtff", password=password, driver=None)
    postgres.with_copy_into_container(
        f"ALTER SYSTEM SET max_connections = {MAX_CONNECTIONS};".encode(),
        "/docker-entrypoint-initdb.d/connections.sql",
    )
    cleanup.enter_context(postgres)
    rabbitmq = cleanup.enter_context(RabbitMqContainer(RABBITMQ_IMAGE, username="rtff", password=password))
    broker = f"{rabbitmq.get_container_host_ip()}:{rabbitmq.get_exposed_port(5672)}"
    return Servers("testcontainers", postgres.get_connection_url(), f"amqp://rtff:{password}@{broker}/%2F")


@contextmanager
def _launched():
    with ExitStack() as cleanup:
        folder = DataFolder(Path(cleanup.enter_context(tempfile.TemporaryDirectory(prefix="rtff-servers-"))))
        ports = cleanup.enter_context(closing(Ports()))
        supervisor = cleanup.enter_context(closing(Supervisor(folder, print)))
        supervisor.open()
        passwords = folder.secrets()
        rabbitmq = RabbitMq(supervisor, ports, passwords.rabbitmq)
        postgres = cleanup.enter_context(closing(Postgres(supervisor, ports.reserve(), passwords.postgres)))
        rabbitmq.start()
        postgres.start()
        rabbitmq.wait()
        yield Servers("the launcher", postgres.url, rabbitmq.url)
