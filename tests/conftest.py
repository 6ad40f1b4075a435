"""Fixtures for every test. Each is described in docs/contributing.md."""

import os
from pathlib import Path

import pytest

REPOSITORY = Path(__file__).resolve().parent.parent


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
