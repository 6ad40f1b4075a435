"""Who entered what: each tap of an own match, in PostgreSQL. The caller holds the match's lock to write."""

from collections.abc import Sequence

import msgspec
from psycopg.types.json import Jsonb

from rtff_shared.database import Db
from rtff_shared.match_log import MatchEvent

LATEST = 50


class StoredTap(msgspec.Struct):
    id: str
    seq: int
    guest: str
    name: str
    subject: str
    meant_at: float
    made_at: float
    late: bool
    period: int
    minute: str
    events: list[MatchEvent]
    same_as: str | None = None
    undone_by: str | None = None


def _select(db: Db, match_id: str, clauses: str, *values: object) -> list[StoredTap]:
    statement = (
        f"SELECT to_jsonb(taps)::text AS tap FROM own_match_taps AS taps WHERE match_id = %s {clauses}"
    )
    return [
        msgspec.json.decode(row.tap, type=StoredTap) for row in db.execute(statement, (match_id, *values))
    ]


def add(db: Db, match_id: str, taps: Sequence[StoredTap]) -> None:
    db.execute(
        "INSERT INTO own_match_taps SELECT * FROM jsonb_populate_recordset(NULL::own_match_taps, %s)",
        (
            Jsonb(
                [
                    msgspec.structs.asdict(tap)
                    | {"match_id": match_id, "event_ids": [event.id for event in tap.events]}
                    for tap in taps
                ]
            ),
        ),
    )


def count(db: Db, match_id: str) -> int:
    return int(
        db.execute("SELECT count(*) FROM own_match_taps WHERE match_id = %s", (match_id,)).fetchall()[0][0]
    )


def with_ids(db: Db, match_id: str, ids: Sequence[str]) -> list[StoredTap]:
    return _select(db, match_id, "AND id = ANY(%s)", list(ids))


def with_events(db: Db, match_id: str, event_ids: Sequence[str]) -> list[StoredTap]:
    return _select(db, match_id, "AND event_ids && %s::text[]", list(event_ids))


def merged_into(db: Db, match_id: str, tap_id: str) -> list[StoredTap]:
    return _select(db, match_id, "AND same_as = %s AND undone_by IS NULL", tap_id)


def latest_about(db: Db, match_id: str, subject: str) -> list[StoredTap]:
    standing = "AND subject = %s AND same_as IS NULL AND undone_by IS NULL ORDER BY seq DESC LIMIT 1"
    return _select(db, match_id, standing, subject)


def rivals_of(db: Db, match_id: str, tap: StoredTap, within: float) -> list[StoredTap]:
    """Other people's standing taps of the same thing, nearest first, that this scorer has not yet echoed."""
    clauses = """
        AND subject = %s AND meant_at BETWEEN %s AND %s AND guest <> %s
        AND same_as IS NULL AND undone_by IS NULL AND NOT EXISTS (
            SELECT FROM own_match_taps
            WHERE match_id = taps.match_id AND same_as = taps.id AND guest = %s AND undone_by IS NULL)
        ORDER BY abs(meant_at - %s), seq
    """
    at = tap.meant_at
    return _select(db, match_id, clauses, tap.subject, at - within, at + within, tap.guest, tap.guest, at)


def mark_undone(db: Db, match_id: str, tap_id: str, guest: str, name: str, seq: int) -> None:
    db.execute(
        "UPDATE own_match_taps SET undone_by_guest = %s, undone_by = %s, seq = %s"
        " WHERE match_id = %s AND id = %s",
        (guest, name, seq, match_id, tap_id),
    )


def between(db: Db, match_id: str, since: int | None, until: int) -> list[StoredTap]:
    clauses = "AND seq > %s AND seq <= %s ORDER BY seq DESC LIMIT %s"
    return _select(db, match_id, clauses, since or 0, until, LATEST if since is None else None)[::-1]
