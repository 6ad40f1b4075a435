import pytest

from tests.rooms.people import Match


@pytest.fixture(scope="module")
def fixture_id(stack):
    """A match that never kicks off, for any number of rooms."""
    return Match(stack.operator()).id


@pytest.fixture
def match(operator):
    return Match(operator)
