import os
import socket
import subprocess
import sys
import uuid
from contextlib import ExitStack, closing, contextmanager
from dataclasses import replace
from pathlib import Path

import pytest

from rtff_cli.client import Client
from rtff_shared.migrations import migrate
from rtff_shared.settings import Settings
from rtff_shared.tokens import Caller, issue_token
from tests.shared import tally
from tests.support.databases import empty_database

ALLOWED_ORIGIN = "https://app.example"


@pytest.fixture(scope="package")
def tallies(servers):
    """A database in which both lobby and draft are the tally service."""
    with empty_database(servers) as database:
        services = [tally.service, replace(tally.service, name="draft")]
        migrate(database.admin_url, services, {service.name: database.password for service in services})
        yield database


@pytest.fixture(scope="package")
def settings_of(tallies):
    def make(service, **changes):
        keys = tallies.signing_key, tallies.operator_token
        return replace(
            Settings(tallies.url(service), tallies.amqp_url, *keys, tallies.amqp_prefix), **changes
        )

    return make


@pytest.fixture(scope="package")
def serve(tallies):
    """Gives a client of a new gunicorn process, whose `process` it is."""

    @contextmanager
    def start(kind, **settings):
        limits = {"RTFF_RATE_LIMITS": "1", "RTFF_CORS_ORIGINS": f"{ALLOWED_ORIGIN}/"}
        with ExitStack() as cleanup:
            with socket.create_server(("127.0.0.1", 0)) as listener:
                listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                # Small, so that a slow reader soon makes the server's writes come up short.
                listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 32 * 1024)
                client = Client(f"http://127.0.0.1:{listener.getsockname()[1]}")
                client.process = subprocess.Popen(
                    [sys.executable, "-m", "tests.shared.serve_tally", kind, str(listener.fileno())],
                    cwd=Path(__file__).parents[2],
                    env=os.environ | tallies.env("lobby") | limits | settings,
                    pass_fds=[listener.fileno()],
                )
            cleanup.callback(client.process.wait)
            cleanup.callback(client.process.terminate)
            cleanup.enter_context(closing(client)).get("/healthz")
            yield client

    return start


@pytest.fixture(scope="package")
def nobody(serve):
    with serve("api") as client:
        yield client


@pytest.fixture
def new_guest(nobody, settings_of):
    return lambda: nobody.as_(issue_token(settings_of("lobby"), Caller("guest", uuid.uuid4().hex))[0])


@pytest.fixture
def guest(new_guest):
    return new_guest()


@pytest.fixture
def path(guest):
    """Of a new tally that has `guest` in it."""
    return f"/tallies/{guest.post('/tallies')['code']}"
