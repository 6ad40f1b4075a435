"""Whole matches, kept to be replayed."""

from collections.abc import Iterator
from typing import Any
from uuid import UUID

import msgspec
from psycopg.types.json import Jsonb

from rtff_feed_ingest import events, sheets
from rtff_feed_ingest.errors import INVALID_EVENT, UNKNOWN_RECORDING
from rtff_feed_ingest.progress import Progress
from rtff_shared.database import Db
from rtff_shared.match_log import MatchEvent, Recording, Sheet
from rtff_shared.problems import MALFORMED, Problem

_LOG = msgspec.json.Decoder(tuple[MatchEvent, ...])


def checked(sheet: Sheet, log: list[Any]) -> Recording:
    """A recording that is sure to play to its end."""
    sheets.check(sheet)
    if not sheet.has_line_ups:
        raise MALFORMED("A recording needs both line-ups.")
    entries = tuple(events.read(index, raw) for index, raw in events.without_repeats(log))
    progress = Progress()
    progress.line_up(sheet)
    try:
        progress = events.advanced(progress, sheet, entries)
    except Problem as problem:
        raise INVALID_EVENT(problem.detail, **problem.extra) from None
    if not (progress.period and progress.over):
        raise MALFORMED("A recording needs `period_started`, and must end with `full_time` or `abandoned`.")
    return Recording(match=sheet, log=entries)


def add(db: Db, recording: Recording, credit: str | None = None) -> UUID:
    row = db.execute(
        "INSERT INTO recordings (sheet, credit, log) VALUES (%s, %s, %s) RETURNING key",
        (Jsonb(recording.match), credit, msgspec.json.encode(recording.log)),
    ).fetchall()[0]
    key: UUID = row.key
    return key


def offer(db: Db, recording: Recording, credit: str | None) -> bool:
    """Puts it on offer under its match's id. True if it took the place of another."""
    recording_id = recording.match.id
    db.execute("SELECT pg_advisory_xact_lock(hashtext(%s))", (f"feed/recording/{recording_id}",))
    replaced = withdraw(db, recording_id)
    db.execute("UPDATE recordings SET id = %s WHERE key = %s", (recording_id, add(db, recording, credit)))
    return replaced


def withdraw(db: Db, recording_id: str) -> bool:
    """Replays that have been made of it play on."""
    return db.execute("UPDATE recordings SET id = NULL WHERE id = %s", (recording_id,)).rowcount == 1


def on_offer(db: Db, after: str) -> Iterator[tuple[Sheet, str | None]]:
    """By id, read only as far as they are asked for."""
    statement = "SELECT id, sheet, credit FROM recordings WHERE id > %s ORDER BY id LIMIT 200"
    while rows := db.execute(statement, (after,)).fetchall():
        yield from ((msgspec.convert(row.sheet, Sheet), row.credit) for row in rows)
        after = rows[-1].id


def take(db: Db, recording_id: str) -> tuple[UUID, Sheet, str | None]:
    row = db.execute(
        "SELECT key, sheet, credit FROM recordings WHERE id = %s FOR KEY SHARE", (recording_id,)
    ).fetchone()
    if row is None:
        raise UNKNOWN_RECORDING("No recording has this id. `GET /v1/recordings` lists them.")
    return row.key, msgspec.convert(row.sheet, Sheet), row.credit


def read_log(db: Db, key: UUID) -> tuple[MatchEvent, ...]:
    return _LOG.decode(
        db.execute("SELECT log FROM recordings WHERE key = %s", (key,), binary=True).fetchall()[0].log
    )
