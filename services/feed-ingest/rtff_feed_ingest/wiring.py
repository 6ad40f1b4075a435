"""The one place where this service's parts are put together."""

from pathlib import Path

from rtff_shared.service import Service

service = Service(name="feed", migrations=Path(__file__).parent / "migrations")
