"""All that is remembered of a followed match from one poll to the next. Times are Unix times."""

import msgspec

from rtff_feed_ingest.following.sent import Accounts
from rtff_feed_ingest.providers.snapshots import Phase


class Memory(msgspec.Struct):
    accounts: Accounts = msgspec.field(default_factory=Accounts)
    reviews: list[tuple[int | None, int]] = []
    """The side and the stadium clock of each cancelled goal that has been dealt with."""
    unlisted_substitutions: set[str] = set()
    """The ids of those that stand, and that the last reply no longer had."""
    undone_by_hand: set[frozenset[str]] = set()
    """The pairs of the substitutions that the operator undid, for as long as the provider lists them."""
    starters: set[str] = set()
    """The provider's latest XIs."""
    position: int = 0
    """The log has been searched for the operator's corrections up to here."""
    parked: set[str] = set()

    asked_at: float = 0
    """When the latest reply that was taken was asked for."""
    tried_at: float = 0
    """When the provider was last asked, whatever came of it."""
    unanswered_since: float = 0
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
    counters_fingerprint: str = ""
    counters_changed_at: float = 0
    counters_lag: float = 0
    """How many seconds the statistics are taken to run behind the events."""
    own_delay: float = 0
    needed_delay: float = 0
    """For slow polling and late statistics. The match's delay is the longer of the two."""

    def swap_sides(self) -> None:
        self.counted_sides = {1 - each for each in self.counted_sides}
        self.reviews = [(None if side is None else 1 - side, clock) for side, clock in self.reviews]
