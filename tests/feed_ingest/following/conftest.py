from contextlib import closing

import pytest

from rtff_feed_ingest.wiring import service
from rtff_shared.runtime import Runtime
from rtff_shared.settings import Settings
from tests.feed_ingest.following.captures import FORMATS
from tests.feed_ingest.following.ground import Ground
from tests.feed_ingest.following.mocks import MOCKS
from tests.support.databases import migrated_database


@pytest.fixture(scope="session")
def feed(servers):
    """Feed-ingest's runtime and a client of its API, with no process running."""
    with migrated_database(servers) as database:
        settings = Settings(
            database.url("feed"),
            database.amqp_url,
            database.signing_key,
            database.operator_token,
            database.amqp_prefix,
            rate_limits=0,
        )
        with closing(Runtime.open("feed", settings)) as runtime:
            yield runtime, service.api_app(runtime).test_client()


@pytest.fixture(params=FORMATS, ids=lambda kind: kind.slug)
def kind(request):
    return request.param


@pytest.fixture
def mock(kind):
    with closing(MOCKS[kind.slug]()) as mock:
        yield mock


@pytest.fixture
def ground(feed, mock, monkeypatch):
    runtime, console = feed
    for name, value in mock.settings(POLL_SECONDS=30, DELAY_SECONDS=90).items():
        monkeypatch.setenv(name, value)
    with runtime.database.connection() as db:
        for table in ("matches", "outbox", "provider_turns", "providers", "season_ratings", "room_choices"):
            db.execute(f"DELETE FROM {table}")
    return Ground(runtime, console, mock)


@pytest.fixture
def quiet(ground, kind):
    """A goalless match with one early booking, 20 minutes old."""
    capture = kind.invented(eventful=False)
    capture.add("yellow", 3, 208)
    ground.open(capture)
    ground.play(20, 20)
    return capture
