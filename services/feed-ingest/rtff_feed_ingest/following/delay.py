"""A followed match's feed delay: the provider's usual one, and more for slow polling and late statistics."""

from rtff_feed_ingest import matches
from rtff_feed_ingest.following.completeness import digest
from rtff_feed_ingest.following.memory import Memory
from rtff_feed_ingest.following.subscriptions import LONGEST_DELAY, Subscription
from rtff_feed_ingest.providers.snapshots import Snapshot
from rtff_feed_ingest.store import StoredMatch
from rtff_shared.database import Db

LONGEST_LAG = 330
USUAL_LAG = 30
"""The provider's usual delay allows for this much."""
NEVER_COUNTED_AFTER = 900
"""Seconds of play without statistics, after which the league is taken to have none."""


def measure_lag(memory: Memory, snapshot: Snapshot, subscription: Subscription, had_counters: bool) -> None:
    """Counters carry no time. But they change all through play, so they fall behind only by standing still.

    That shows at kick-off as an empty block, and later as a block that repeats itself.
    Call it once the reply has been observed.
    """
    fingerprint = digest(sorted((who, sorted(each.items())) for who, each in snapshot.counters.items()))
    now, is_playing = memory.asked_at, snapshot.phase == "playing"
    if is_playing and fingerprint == memory.counters_fingerprint:
        # A reply that has stuck altogether, or lost its statistics, is for `completeness` to judge.
        has_moved_on = memory.changed_at > memory.counters_changed_at
        if has_moved_on and (snapshot.counters or not had_counters):
            # The reply before may be from long before the period began.
            in_play = snapshot.clock[1] if snapshot.clock else LONGEST_LAG
            still = min(now - memory.counters_changed_at, in_play, LONGEST_LAG)
            memory.counters_lag = max(memory.counters_lag, still)
    else:
        memory.counters_fingerprint, memory.counters_changed_at = fingerprint, now
    played = snapshot.clock[0] if snapshot.period == 1 and snapshot.clock else NEVER_COUNTED_AFTER
    if not snapshot.period or had_counters:
        return
    if not snapshot.counters and played >= NEVER_COUNTED_AFTER:
        memory.counters_lag = 0
    elif snapshot.counters and played > LONGEST_LAG and not subscription.is_delay_set:
        # It was met too late for its kick-off to show anything.
        memory.counters_lag = LONGEST_LAG


def adjust(db: Db, match: StoredMatch, memory: Memory, subscription: Subscription) -> None:
    """Lengthens the locked match's delay, or takes that back. It never goes below the match's own."""
    usual_poll = subscription.poll_seconds
    poll = (match.coverage and match.coverage.poll_seconds) or usual_poll
    extra = round(max(poll - usual_poll, 0) + max(memory.counters_lag - USUAL_LAG, 0))
    needed = min(subscription.delay_seconds + extra, LONGEST_DELAY) if extra else 0
    if match.delay_seconds and needed != memory.needed_delay:
        memory.own_delay, memory.needed_delay = _own(match, memory), needed
        matches.set_delay(db, match, max(memory.own_delay, needed))


def settling_time(match: StoredMatch, memory: Memory) -> float:
    """How long the provider may take over its last statistics. The pause between polls is no part of it."""
    return max(_own(match, memory), memory.counters_lag)


def _own(match: StoredMatch, memory: Memory) -> float:
    """What the match was listed with, or the operator has since set."""
    is_as_we_left_it = match.delay_seconds == max(memory.own_delay, memory.needed_delay)
    return memory.own_delay if is_as_we_left_it else match.delay_seconds
