"""The browser client: plain files, served by the front door."""

from pathlib import Path

STATIC_ROOT = Path(__file__).parent / "static"
