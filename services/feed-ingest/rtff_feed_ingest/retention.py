"""Ends the matches that nobody will finish, and forgets those that are long over."""

from rtff_feed_ingest import matches, store
from rtff_feed_ingest.own_matches import saved_teams
from rtff_feed_ingest.own_matches.store import forget_rooms_without_matches
from rtff_shared.database import Db
from rtff_shared.runtime import Runtime

_CHUNK = 50

# A private match that a club's round has chosen waits for that round's draft.
_FORSAKEN = """
    SELECT id FROM matches
    WHERE NOT over AND source <> 'simulated' AND greatest(updated_at, kickoff) < now() - CASE
        WHEN source = 'replay' OR (source = 'own' AND status = 'suspended') THEN interval '7 days'
        WHEN status IN ('postponed', 'suspended') THEN interval '180 days'
        ELSE interval '30 days' END
        AND NOT (source IN ('replay', 'own') AND EXISTS (SELECT FROM room_choices WHERE id = ANY(match_ids))
                 AND NOT EXISTS (SELECT FROM games WHERE match_id = id))
    LIMIT %s FOR NO KEY UPDATE SKIP LOCKED
"""
# Scoring has its own copy of a log. A public id stays taken until the other services have forgotten it.
_EXPIRED = """
    DELETE FROM matches WHERE id IN (
        SELECT id FROM matches WHERE over AND CASE
            WHEN source IN ('replay', 'simulated') THEN updated_at < now() - interval '2 days'
            ELSE %(days)s > 0 AND updated_at < now() - interval '1 day' * (%(days)s + 2) END
        LIMIT %(chunk)s FOR UPDATE SKIP LOCKED
    )
"""
_UNUSED_RECORDINGS = """
    DELETE FROM recordings WHERE key IN (
        SELECT key FROM recordings WHERE id IS NULL AND NOT EXISTS (SELECT FROM replays WHERE recording = key)
        FOR UPDATE SKIP LOCKED
    )
"""
# A provider that has a key is called every hour, or twice a day on a free plan. One that has lost it must
# not keep an alert firing.
_DROPPED_PROVIDERS = """
    DELETE FROM providers WHERE called_at < now()
        - CASE WHEN quota_limit <= 100 THEN interval '25 hours' ELSE interval '3 hours' END
"""
_OLD_CHOICES = """
    DELETE FROM room_choices WHERE to_timestamp(chosen_at) < now() - interval '1 day'
        AND NOT EXISTS (SELECT FROM matches WHERE id = ANY(match_ids) AND NOT over)
"""
_OLD_RATINGS = "DELETE FROM season_ratings WHERE to_timestamp(fresh_until) < now() - interval '60 days'"


def spare(db: Db, match_id: str) -> None:
    """Its first draft has opened, so its time to be given up starts again."""
    db.execute("UPDATE matches SET updated_at = now() WHERE id = %s", (match_id,))


def sweep(runtime: Runtime) -> float | None:
    with runtime.database.transaction() as db:
        forsaken = db.execute(_FORSAKEN, (_CHUNK,)).fetchall()
        for (match_id,) in forsaken:
            matches.abandon(db, store.required(store.lock(db, match_id)), "Nothing more was heard of it.")
    with runtime.database.connection() as db:
        expired = db.execute(_EXPIRED, {"days": runtime.settings.retention_days, "chunk": _CHUNK}).rowcount
        for statement in (_UNUSED_RECORDINGS, _DROPPED_PROVIDERS, _OLD_CHOICES, _OLD_RATINGS):
            db.execute(statement)
        forget_rooms_without_matches(db)
        saved_teams.forget_unused(db)
    return 0 if _CHUNK in (len(forsaken), expired) else None
