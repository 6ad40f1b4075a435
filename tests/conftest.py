"""Fixtures for every test. Each is described in docs/contributing.md."""

import os
from contextlib import ExitStack
from pathlib import Path

import pytest

from tests.support.databases import migrated_database
from tests.support.servers import open_servers
from tests.support.stacks import logged_errors, running_stack

pytest_plugins = ["tests.support.room_fixtures"]

REPOSITORY = Path(__file__).resolve().parent.parent
# A developer's real stack, and keys to providers, must be out of every test's reach.
STACK_SETTINGS = ("RTFF_URL", "RTFF_DATA", "RTFF_DATABASE_URL", "RTFF_AMQP_URL", "RTFF_PUBLIC_URL")
# Run first, so that no worker of a parallel run is left alone with a long file at the end.
SLOW_FOLDERS = ("faults", "cli", "web", "api")
SERVERS_USED = pytest.StashKey[str]()


def pytest_configure():
    for name in list(os.environ):
        if name in STACK_SETTINGS or (name.startswith("RTFF_") and name.endswith(("_KEY", "_TOKEN"))):
            del os.environ[name]


def pytest_collection_modifyitems(items):
    items.sort(key=lambda item: item.path.parent.name not in SLOW_FOLDERS)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.failed and (errors := logged_errors()):
        report.sections.append(("Errors in the stacks' logs", errors))
    return report


def pytest_terminal_summary(terminalreporter, config):
    if SERVERS_USED in config.stash:
        terminalreporter.write_line(f"PostgreSQL and RabbitMQ came from {config.stash[SERVERS_USED]}.")


@pytest.fixture(scope="session")
def matches() -> Path:
    """The folder of real matches, which their owners' terms keep out of this repository."""
    folder = Path(os.environ.get("RTFF_MATCHES") or REPOSITORY.parent / "shared" / "matches")
    if folder.is_dir():
        return folder
    reason = f"there are no real matches in {folder}; RTFF_MATCHES names their folder"
    if os.environ.get("RTFF_REQUIRE_MATCHES"):
        pytest.fail(reason)
    pytest.skip(reason)


@pytest.fixture(scope="session")
def servers(pytestconfig):
    with open_servers() as servers:
        pytestconfig.stash[SERVERS_USED] = servers.source
        yield servers


@pytest.fixture(scope="session")
def stack(servers):
    """The whole stack that most tests share. A test that kills or scales anything makes its own."""
    # On a busy machine, two seconds of silence would make commands pending at random.
    with running_stack(servers, env={"RTFF_FEED_SILENCE_SECONDS": "60"}) as stack:
        yield stack


@pytest.fixture
def api(stack):
    return stack.client()


@pytest.fixture
def operator(stack):
    return stack.operator()


def _stack_factory(request):
    with ExitStack() as cleanup:

        def make(*, own_servers=False, **options):
            servers = None if own_servers else request.getfixturevalue("servers")
            return cleanup.enter_context(running_stack(servers, **options))

        yield make


@pytest.fixture
def make_stack(request):
    yield from _stack_factory(request)


@pytest.fixture(scope="module")
def make_module_stack(request):
    yield from _stack_factory(request)


@pytest.fixture
def database(servers):
    with migrated_database(servers) as database:
        yield database


@pytest.fixture(scope="module")
def module_database(servers):
    with migrated_database(servers) as database:
        yield database
