"""Servers that the settings name. A mistake in a URL is explained at once, without quoting its password."""

from contextlib import closing

import pika
from pika.adapters.utils.connection_workflow import AMQPConnectorException
from pika.exceptions import AMQPError

from rtff_cli.database_errors import database_errors_in_one_line
from rtff_cli.launcher.errors import LaunchError
from rtff_cli.launcher.programs import OLDEST_POSTGRES
from rtff_shared.broker import broker_urls
from rtff_shared.database import connect

_BROKER_FAILURES = {
    "ACCESS_REFUSED": "it refused the user name or password",
    "NOT_ALLOWED": "it has no such virtual host for this user",
    "ConnectionRefused": "nothing listens there",
    "gaierror": "its host name is unknown",
}


def check_database(url: str) -> None:
    if not url.startswith(("postgresql://", "postgres://")):
        raise LaunchError("RTFF_DATABASE_URL must look like postgresql://USER:PASSWORD@HOST:PORT/DATABASE.")
    with database_errors_in_one_line(), connect(url) as db:
        if (major := db.info.server_version // 10000) < OLDEST_POSTGRES:
            raise LaunchError(f"RTFF_DATABASE_URL names PostgreSQL {major}; {OLDEST_POSTGRES} is the oldest.")


def check_broker(setting: str) -> None:
    """One node of a cluster is enough."""
    nodes = [_broker_parameters(url) for url in broker_urls(setting)]
    failures = []
    for node in nodes:
        try:
            with closing(pika.Connection(node, timeout=5)):
                return
        except (AMQPError, AMQPConnectorException, OSError) as error:
            known = (reason for sign, reason in _BROKER_FAILURES.items() if sign in repr(error))
            failures.append(
                f"Cannot use the RabbitMQ at {node.host}:{node.port} (RTFF_AMQP_URL): "
                f"{next(known, 'it does not answer as a broker')}."
            )
    raise LaunchError(" ".join(failures))


def _broker_parameters(url: str) -> pika.URLParameters:
    try:
        if not url.startswith(("amqp://", "amqps://")):
            raise ValueError
        return pika.URLParameters(url)
    except (ValueError, TypeError):
        raise LaunchError("RTFF_AMQP_URL must look like amqp://USER:PASSWORD@HOST:PORT/%2F.") from None
