"""A database and a set of queues that belong to one test or stack, on servers that many share."""

import secrets
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from urllib.parse import urlsplit

import pika
import psycopg
from psycopg import sql

from rtff_cli.processes import SERVICES, load_service
from rtff_shared.migrations import migrate, role_name, service_url


@dataclass(frozen=True)
class Database:
    admin_url: str
    amqp_url: str
    amqp_prefix: str
    password: str = field(default_factory=lambda: secrets.token_hex(16))
    signing_key: str = field(default_factory=lambda: secrets.token_hex(32))
    operator_token: str = field(default_factory=lambda: secrets.token_hex(24))

    def url(self, service):
        return service_url(self.admin_url, service, self.password)

    def env(self, service):
        return {
            "RTFF_DATABASE_URL": self.url(service),
            "RTFF_AMQP_URL": self.amqp_url,
            "RTFF_AMQP_PREFIX": self.amqp_prefix,
            "RTFF_SIGNING_KEY": self.signing_key,
            "RTFF_OPERATOR_TOKEN": self.operator_token,
            "RTFF_RATE_LIMITS": "0",
        }


@contextmanager
def empty_database(servers):
    name = f"rtff_test_{secrets.token_hex(6)}"
    admin_url = urlsplit(servers.database_url)._replace(path=f"/{name}").geturl()
    _execute(servers, "CREATE DATABASE {}", name)
    try:
        yield Database(admin_url, servers.amqp_url, name)
    finally:
        _execute(servers, "DROP DATABASE {} WITH (FORCE)", name)
        _execute(servers, "DROP ROLE IF EXISTS {}", *(role_name(admin_url, service) for service in SERVICES))
        with closing(pika.Connection(pika.URLParameters(servers.amqp_url))) as broker:
            channel = broker.channel()
            for service in SERVICES:
                channel.queue_delete(f"{name}.{service}")
            channel.exchange_delete(f"{name}.signals")


@contextmanager
def migrated_database(servers):
    with empty_database(servers) as database:
        migrate(database.admin_url, map(load_service, SERVICES), dict.fromkeys(SERVICES, database.password))
        yield database


def _execute(servers, statement, *names):
    with psycopg.connect(servers.database_url, autocommit=True) as connection:
        connection.execute(sql.SQL(statement).format(sql.SQL(", ").join(map(sql.Identifier, names))))
