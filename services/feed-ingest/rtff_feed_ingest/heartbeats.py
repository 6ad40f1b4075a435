"""Fair play: tells scoring how far a delayed feed is complete while it has no events to say so."""

import time

from rtff_feed_ingest import matches, store
from rtff_feed_ingest.health import health
from rtff_feed_ingest.store import StoredMatch
from rtff_shared.runtime import Runtime

HEARTBEAT_TIMER = "heartbeats"
HEARTBEAT_SECONDS = 1.0
# After a hold, the source needs time to send again what was refused.
CATCH_UP_SECONDS = 30

# Before kick-off, the only command that can be waiting is a draft's lock.
_AWAITED = """
    SELECT id FROM matches WHERE NOT over AND delay_seconds > 0 AND EXISTS (
        SELECT FROM games WHERE match_id = matches.id
            AND locked_at > CASE WHEN status IN ('live', 'suspended') THEN 0 ELSE complete_until END
    )
"""


def beat(runtime: Runtime) -> None:
    with runtime.database.connection() as db:
        for (match_id,) in db.execute(_AWAITED).fetchall():
            with db.transaction():
                match = store.lock(db, match_id, unless_busy=True)
                # The margin keeps a second replica from doubling the beats.
                if match and (until := horizon(match, time.time())) > match.complete_until + 0.25:
                    matches.append(db, match, (), complete_until=until)


def horizon(match: StoredMatch, now: float) -> float:
    """The time up to which silence is known to mean that nothing happened, or 0."""
    if match.progress.over:
        return 0
    if match.status == "postponed":
        return now
    # A feed that is held or looks dead may yet report a goal, so commands wait for it.
    trusted = (
        match.source == store.PUSHED
        and not match.self_timed
        and health(match, now) not in ("held", "stale")
        and now > match.released_at + CATCH_UP_SECONDS
    )
    until = now - match.delay_seconds if trusted else 0
    if match.status == "scheduled" and (kickoff := match.kickoff):
        until = max(until, min(now, kickoff.timestamp()))
    return until
