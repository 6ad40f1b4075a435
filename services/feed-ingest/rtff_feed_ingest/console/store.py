"""What the console reads."""

import time
from datetime import UTC, datetime
from typing import Any

from rtff_feed_ingest.console.schemas import Act, LogLine, Parked, ProviderState, Watched
from rtff_feed_ingest.health import age, health
from rtff_feed_ingest.providers.timeline import FIRST_MINUTE
from rtff_feed_ingest.schemas import summary
from rtff_feed_ingest.search import finds, names_in
from rtff_feed_ingest.store import COLUMNS, Logged, StoredMatch, of_type, retracted_among
from rtff_shared.clock import iso
from rtff_shared.database import Db
from rtff_shared.match_log import Seconds, Substitution

_SEARCHED_AT_ONCE = 500
_COUNTS = """
    (SELECT count(*) FROM games WHERE match_id = page.id) AS games,
    (SELECT coalesce(sum(people), 0) FROM games WHERE match_id = page.id) AS people,
    (SELECT count(*) FROM parked_events WHERE match_id = page.id AND NOT dismissed) AS parked
"""
_UNDER_WAY_FIRST = """
    extract(epoch FROM coalesce(kickoff, created_at))
        - CASE WHEN status IN ('live', 'suspended') THEN 1e11 ELSE 0 END
"""
# Each list's condition, and its order.
_LISTS = {
    "current": ("NOT over AND source <> 'replay'", _UNDER_WAY_FIRST),
    "replays": ("NOT over AND source = 'replay'", _UNDER_WAY_FIRST),
    "over": ("over", "-extract(epoch FROM updated_at)"),
}


def watched_page(db: Db, show: str, q: str, after: tuple[int, str], limit: int) -> list[tuple[int, Watched]]:
    found: list[tuple[int, Watched]] = []
    chunk = _SEARCHED_AT_ONCE if q else limit
    while len(found) < limit:
        rows = _listed(db, show, after, chunk)
        for row in rows:
            match, after = StoredMatch.of(row), (row.turn, row.id)
            if finds(q, match.id, *names_in(match.sheet)):
                found.append((row.turn, _watched(match, row)))
        if len(rows) < chunk:
            break
    return found[:limit]


def _listed(db: Db, show: str, after: tuple[int, str], limit: int) -> list[Any]:
    condition, order = _LISTS[show]
    return db.execute(
        f"""
        SELECT page.*, {_COUNTS} FROM (
            SELECT {COLUMNS}, id, turn
            FROM matches, LATERAL (SELECT floor({order})::bigint AS turn) AS ordering
            WHERE {condition} AND (turn, id) > (%s, %s) ORDER BY turn, id LIMIT %s
        ) AS page ORDER BY turn, id
        """,
        (*after, limit),
    ).fetchall()


def watched(db: Db, match: StoredMatch) -> Watched:
    counts = db.execute(f"SELECT {_COUNTS} FROM (SELECT %s::text AS id) AS page", (match.id,))
    return _watched(match, counts.fetchone())


def _watched(match: StoredMatch, counts: Any) -> Watched:
    now, progress = time.time(), match.progress
    is_delayed = match.delay_seconds and match.complete_until
    return {
        **summary(match),  # type: ignore[typeddict-item]
        "source": match.source,
        "health": health(match, now),
        "held": match.held,
        "suspended": progress.suspended,
        "clock": _stadium_clock(progress.at, progress.period, progress.period_started_at),
        "last_event_age": age(match, now),
        "complete_until": iso(datetime.fromtimestamp(match.complete_until, UTC)) if is_delayed else None,
        "events": match.position,
        "games": counts.games,
        "people": counts.people,
        "parked": counts.parked,
    }


def log_page(
    db: Db, match: StoredMatch, cursor: int, limit: int, footballer: str | None, action: str | None
) -> list[LogLine]:
    """Newest first, without the clock's ticks unless they were entered by hand."""
    rows = db.execute(
        """
        SELECT match_events.* FROM match_events, LATERAL (SELECT event::json AS field) AS parsed
        WHERE match_id = %(id)s AND position < %(cursor)s AND (by_operator OR field->>'type' <> 'clock')
            AND (%(who)s::text IS NULL OR %(who)s IN (field->>'footballer', field->>'off', field->>'on'))
            AND (%(action)s::text IS NULL OR field->>'action' = %(action)s)
        ORDER BY position DESC LIMIT %(limit)s
        """,
        {"id": match.id, "cursor": cursor, "who": footballer, "action": action, "limit": limit},
    )
    lines = [Logged.of(row) for row in rows]
    retracted = retracted_among(db, match, lines)
    earliest = lines[-1].position if lines else match.position
    undone = {field["undoes"] for _, field in of_type(db, match.id, "substitution_undone", after=earliest)}
    retracted |= {line.event.id for line in lines if isinstance(line.event, Substitution)} & (
        undone - set(match.progress.substitution_ids)
    )
    starts = of_type(db, match.id, "period_started", after=0)

    def clock(line: Logged) -> Seconds:
        period = next((field for position, field in reversed(starts) if position <= line.position), None)
        return _stadium_clock(line.event.at, period["period"], period["at"]) if period else line.event.at

    return [
        LogLine(
            position=line.position,
            event=line.event,
            clock=clock(line),
            by_operator=line.by_operator,
            retracted=line.event.id in retracted,
            accepted_at=iso(line.accepted_at),
        )
        for line in lines
    ]


def _stadium_clock(at: Seconds, period: int, period_started_at: Seconds) -> Seconds:
    return FIRST_MINUTE.get(period, 0) * 60 + at - period_started_at


def parked(db: Db, match_id: str) -> list[Parked]:
    rows = db.execute(
        "SELECT * FROM parked_events WHERE match_id = %s AND NOT dismissed ORDER BY number LIMIT 100",
        (match_id,),
    )
    return [
        Parked(number=row.number, reason=row.reason, payload=row.payload, parked_at=iso(row.parked_at))
        for row in rows
    ]


def dismiss(db: Db, match_id: str, number: str) -> str | None:
    """Gives the reason for which the event had been parked."""
    row = db.execute(
        "UPDATE parked_events SET dismissed = true"
        " WHERE match_id = %s AND number::text = %s AND NOT dismissed RETURNING reason",
        (match_id, number),
    ).fetchone()
    return row and row.reason


def providers(db: Db) -> list[ProviderState]:
    return [
        ProviderState(
            name=row.name,
            quota_left=row.quota_left,
            quota_limit=row.quota_limit,
            resets_at=row.resets_at and iso(row.resets_at),
            error=row.error,
            called_at=iso(row.called_at),
        )
        for row in db.execute("SELECT * FROM providers ORDER BY name")
    ]


def acts(db: Db, cursor: int, limit: int, match: str | None) -> list[Act]:
    rows = db.execute(
        "SELECT * FROM operator_acts WHERE number < %(cursor)s"
        " AND (%(match)s::text IS NULL OR match_id = %(match)s) ORDER BY number DESC LIMIT %(limit)s",
        {"cursor": cursor, "match": match, "limit": limit},
    )
    return [
        Act(
            number=row.number,
            act=row.act,
            match_id=row.match_id,
            summary=row.summary,
            note=row.note,
            events=row.events,
            operator=row.operator,
            address=row.address,
            request_id=row.request_id,
            done_at=iso(row.done_at),
        )
        for row in rows
    ]
