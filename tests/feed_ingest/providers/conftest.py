import pytest

from rtff_feed_ingest.providers import convert
from tests.feed_ingest.providers import invented


@pytest.fixture
def read(tmp_path):
    """Converts files given as name to content."""
    folders = (tmp_path / f"match-{number}" for number in range(10_000))
    return lambda files, match=None: convert([invented.write(next(folders), files)], match)
