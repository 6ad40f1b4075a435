from contextlib import ExitStack

import pytest

from tests.scoring.games.rtff.table import Neighbours, Screen


@pytest.fixture(scope="module")
def scoring(make_module_stack):
    """Scoring alone. The test plays the other three services, over the broker."""
    neighbours = Neighbours(make_module_stack(services=["scoring"]))
    yield neighbours
    neighbours.close()


@pytest.fixture
def watch():
    with ExitStack() as streams:
        yield lambda client, game, since=None: Screen(
            streams.enter_context(client.stream(f"{game.path}/stream", since, timeout=20))
        )
