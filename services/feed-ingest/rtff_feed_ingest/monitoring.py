"""What the operator is shown of the feeds: parked events, providers' quotas, figures, and their own acts."""

import time
from collections.abc import Sequence
from datetime import datetime
from typing import Any

import msgspec
from psycopg.types.json import Jsonb

from rtff_feed_ingest.health import age, health
from rtff_feed_ingest.store import COLUMNS, StoredMatch
from rtff_shared.database import Db
from rtff_shared.http.auth import get_caller
from rtff_shared.http.context import client_address, get_db
from rtff_shared.logs import log, request_id
from rtff_shared.match_log import MatchEvent


def park(db: Db, match_id: str, key: str, reason: str, payload: Any) -> None:
    """Sets aside what a provider sent and nobody understood. Each key is parked once."""
    db.execute(
        "INSERT INTO parked_events (match_id, key, reason, payload) VALUES (%s, %s, %s, %s)"
        " ON CONFLICT DO NOTHING",
        (match_id, _text(key), _text(reason), as_payload(payload)),
    )


def as_payload(payload: Any) -> str:
    return _text(msgspec.json.encode(payload).decode(), 4000)


def parked_among(db: Db, match_id: str, keys: Sequence[str]) -> dict[str, Any]:
    """The `reason` and `payload` of each of these keys that has been parked."""
    rows = db.execute(
        "SELECT key, reason, payload FROM parked_events WHERE match_id = %s AND key = ANY(%s)",
        (match_id, list(keys)),
    )
    return {row.key: row for row in rows}


def unpark(db: Db, match_id: str, key: str) -> None:
    db.execute("DELETE FROM parked_events WHERE match_id = %s AND key = %s", (match_id, _text(key)))


def note_provider(
    db: Db,
    name: str,
    *,
    quota_left: int | None = None,
    quota_limit: int | None = None,
    resets_at: datetime | None = None,
    error: str | None = None,
) -> None:
    """Records how the latest call went. What it does not say of the quota stays as it was."""
    db.execute(
        """
        INSERT INTO providers AS was VALUES (%s, %s, %s, %s, %s) ON CONFLICT (name) DO UPDATE SET
            quota_left = coalesce(excluded.quota_left, was.quota_left),
            quota_limit = coalesce(excluded.quota_limit, was.quota_limit),
            resets_at = coalesce(excluded.resets_at, was.resets_at),
            error = excluded.error, called_at = now()
        """,
        (name, quota_left, quota_limit, resets_at, error and _text(error)),
    )


def note_act(
    act: str, match_id: str, summary: str, note: str = "", events: Sequence[MatchEvent] = ()
) -> None:
    """In the act's own transaction, so that there is never one without the other."""
    operator = get_caller().name or None
    get_db().execute(
        "INSERT INTO operator_acts (act, match_id, summary, note, events, address, request_id, operator)"
        " VALUES (%s, %s, %s, %s, %s, %s, %s, %s)",
        (act, match_id, summary, note, Jsonb(events), client_address(), request_id.get(), operator),
    )
    log.info("operator_acted", act=act, match=match_id, summary=summary, operator=operator)


def figures(db: Db) -> dict[str, float]:
    now = time.time()
    rows = db.execute(f"SELECT {COLUMNS} FROM matches WHERE NOT over AND (status = 'live' OR held)")
    states = [(match, health(match, now)) for match in map(StoredMatch.of, rows)]
    in_play = [age(match, now) or 0 for match, _ in states if match.progress.in_play and not match.held]
    counts = db.execute(
        """
        SELECT count(*) AS running_replays, greatest(%s - min(due), 0) AS replay_lag_seconds,
            (SELECT count(*) FROM parked_events JOIN matches ON id = match_id
             WHERE NOT dismissed AND NOT over) AS parked_events,
            (SELECT count(error) FROM providers) AS failing_providers,
            (SELECT min(quota_left) FROM providers) AS provider_quota_left
        FROM matches JOIN replays ON match_id = id WHERE NOT over AND NOT held AND due IS NOT NULL
        """,
        (now,),
    ).fetchall()[0]
    return {
        "feed_age_seconds": max(in_play, default=0),
        "live_matches": sum(match.status == "live" for match, _ in states),
        "stale_matches": sum(state == "stale" for _, state in states),
        "held_matches": sum(state == "held" for _, state in states),
        **{name: value for name, value in counts._asdict().items() if value is not None},
    }


def _text(text: str, most: int = 500) -> str:
    """A provider's words, as PostgreSQL can hold them."""
    return text[:most].replace("\0", "").encode(errors="replace").decode()
