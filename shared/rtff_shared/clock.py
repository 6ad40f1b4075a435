"""Wall-clock time, and the one way that the API writes it."""

from datetime import UTC, datetime
from typing import Annotated

import msgspec

Timestamp = Annotated[str, msgspec.Meta(extra_json_schema={"format": "date-time"})]


def now() -> datetime:
    return datetime.now(UTC)


def iso(moment: datetime) -> Timestamp:
    """UTC with milliseconds: `2026-05-30T16:00:00.000Z`."""
    return moment.astimezone(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")
