import pytest

from rtff_shared.database import connect
from tests.web.games import PushedMatch


@pytest.fixture
def match(operator):
    return PushedMatch(operator)


@pytest.fixture
def live(match):
    match.kick_off()
    return match


@pytest.fixture
def db(stack):
    """Feed-ingest's own schema in the shared stack."""
    with connect(stack.database_url("feed")) as db:
        yield db
