"""Fixtures that the tests of the lobby and of the draft share."""

from contextlib import closing

import pytest

from tests.support.databases import migrated_database
from tests.support.lone_service import LoneService, games_described
from tests.support.people import Match


@pytest.fixture(scope="module")
def fixture_id(stack):
    """A match that never kicks off, for any number of rooms."""
    return Match(stack.operator()).id


@pytest.fixture
def match(operator):
    return Match(operator)


@pytest.fixture(scope="session")
def quiet_database(servers):
    with migrated_database(servers) as database:
        yield database


def _lone(database, name, *tables):
    with closing(LoneService(database, name)) as service:
        service.deliver(games_described())
        yield service
        for table in (*tables, "game_descriptions", "outbox", "rate_limits"):
            service.sql(f"DELETE FROM {table}")


@pytest.fixture
def draft_service(quiet_database):
    yield from _lone(quiet_database, "draft", "drafts", "hosts", "matches")


@pytest.fixture
def lobby_service(quiet_database):
    yield from _lone(quiet_database, "lobby", "clubs", "rooms", "matches", "guests", "codes")
