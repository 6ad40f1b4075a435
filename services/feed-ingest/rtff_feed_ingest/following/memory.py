"""All that is remembered of a followed match from one poll to the next. Times are Unix times."""

import msgspec

from rtff_feed_ingest.following.sent import Accounts
from rtff_feed_ingest.providers.snapshots import Phase


class Memory(msgspec.Struct):
    accounts: Accounts = msgspec.field(default_factory=Accounts)
    reviews: list[tuple[int | None, int]] = []
    """The side and the stadium clock of each cancelled goal that has been dealt with."""
    starters: set[str] = set()
    """The provider's latest XIs."""
    position: int = 0
    """The log has been searched for the operator's corrections up to here."""
    parked: set[str] = set()

    asked_at: float = 0
    phase: Phase = "scheduled"
    phase_since: float = 0
    fingerprint: str = ""
    changed_at: float = 0
    alive_at: float = 0
    """The feed is never taken to be complete beyond this."""
    has_listed: bool = False
    counted_sides: set[int] = set()
    doubts: dict[str, float] = {}
    """What is missing from the provider's replies, and since when."""
