import pytest

from tests.scoring.games.rtff.table import Neighbours


@pytest.fixture(scope="module")
def scoring(make_module_stack):
    """Scoring alone. The test plays the other three services, over the broker."""
    neighbours = Neighbours(make_module_stack(services=["scoring"]))
    yield neighbours
    neighbours.close()
