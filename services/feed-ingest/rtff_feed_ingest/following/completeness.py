"""How far a provider's reply can be trusted to be complete, for fair play and for the final whistle."""

from hashlib import sha256

from rtff_feed_ingest.following.memory import Memory
from rtff_feed_ingest.providers.reconciled import Reconciled
from rtff_feed_ingest.providers.snapshots import SIDES, Snapshot

PATIENCE = 300
"""Seconds for which something missing from the replies keeps commands and the half-time whistle waiting."""
SETTLED = 120
"""Seconds for which a finished match's reply must stay the same for its statistics to count as final."""
MISSING_SCORER = "scorer"


def observe(memory: Memory, snapshot: Snapshot, reconciled: Reconciled, now: float) -> None:
    fingerprint = _fingerprint(snapshot)
    if fingerprint != memory.fingerprint:
        memory.fingerprint, memory.changed_at = fingerprint, now
    if snapshot.phase != memory.phase or not memory.phase_since:
        memory.phase, memory.phase_since = snapshot.phase, now
    # A reply that stays the same during play is a feed that has stuck, and may be hiding a goal.
    if snapshot.phase in ("playing", "unknown"):
        memory.alive_at = memory.changed_at
    elif snapshot.phase in ("interval", "suspended"):
        memory.alive_at = now
    counted = {reconciled.sides[who] for who in snapshot.counters if who in reconciled.sides}
    memory.counted_sides |= counted
    memory.has_listed |= snapshot.lists_events
    missing = {
        "events": memory.has_listed and not snapshot.lists_events,
        "statistics": counted != memory.counted_sides,
        "status": snapshot.phase == "unknown",
    }
    for side, goals in zip(SIDES, snapshot.score or (), strict=False):
        named = sum(bool(each.footballer) for each in reconciled.goals(side))
        missing[f"{MISSING_SCORER} {side} {goals - named}"] = goals > named
    memory.doubts = {what: memory.doubts.get(what, now) for what in missing if missing[what]}
    memory.asked_at = now


def is_waiting(memory: Memory, what: str = "") -> bool:
    """Whether something is missing that may well come soon."""
    return any(
        doubt.startswith(what) and memory.asked_at - since < PATIENCE
        for doubt, since in memory.doubts.items()
    )


def complete_until(memory: Memory, delay: float) -> float:
    """Nothing that happened before this time is still to come; 0 if there is no telling."""
    return 0 if is_waiting(memory) else min(memory.asked_at - delay, memory.alive_at)


def is_final(memory: Memory, delay: float, longest_wait: float) -> bool:
    """Nothing changes a result afterwards, and a provider may say "full time" just before extra time."""
    if memory.phase not in ("finished", "abandoned"):
        return False
    has_everything = memory.phase == "abandoned" or (memory.counted_sides and not memory.doubts)
    is_settled = memory.asked_at - memory.changed_at >= max(SETTLED, delay)
    return bool(has_everything and is_settled) or memory.asked_at - memory.phase_since >= longest_wait


def _fingerprint(snapshot: Snapshot) -> str:
    incidents = sorted((each.when, each.kind, each.footballer, each.other) for each in snapshot.incidents)
    counters = sorted((who, sorted(each.items())) for who, each in snapshot.counters.items())
    clock = snapshot.clock if snapshot.phase == "playing" else None
    # A list of fixtures leaves out the 0-0 of one that has not begun.
    facts = (snapshot.phase, snapshot.sheet.kickoff, clock, snapshot.score or (0, 0), incidents, counters)
    return digest(facts)


def digest(facts: object) -> str:
    return sha256(ascii(facts).encode()).hexdigest()[:16]
