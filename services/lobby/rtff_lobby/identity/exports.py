"""Asks the other services what they hold of a guest, and waits for their answers."""

import time
import zlib
from datetime import datetime
from typing import Any

import msgspec

from rtff_shared import outbox
from rtff_shared.database import Database, Db
from rtff_shared.messages.identity import ExportPrepared, ExportRequested
from rtff_shared.problems import UNAVAILABLE

WAIT_SECONDS = 6.0
_TAKE_OVER = """
    UPDATE exports SET awaited = true WHERE id = (
        SELECT id FROM exports WHERE guest = %s AND NOT awaited LIMIT 1 FOR UPDATE SKIP LOCKED
    ) RETURNING id, asked_at
"""
_SAVE_PIECE = """
    INSERT INTO export_pieces SELECT id, %s, %s, %s, %s FROM exports WHERE id = %s FOR KEY SHARE
    ON CONFLICT DO NOTHING
"""
_ANSWERED = (
    "SELECT service FROM export_pieces WHERE export = %s GROUP BY service HAVING count(*) = max(pieces)"
)
_JOINED = """
    SELECT service, string_agg(data, '' ORDER BY piece) AS data
    FROM export_pieces WHERE export = %s GROUP BY service
"""


def ask(db: Db, guest: str) -> tuple[str, datetime]:
    """The export's id and time. A retry takes over the one that was too slow, and so gets there."""
    db.execute("DELETE FROM exports WHERE asked_at < now() - interval '2 minutes'")
    row = db.execute(_TAKE_OVER, (guest,)).fetchone()
    if row is None:
        row = db.execute(
            "INSERT INTO exports (guest) VALUES (%s) RETURNING id, asked_at", (guest,)
        ).fetchall()[0]
        outbox.send(db, ExportRequested(row.id, guest))
    return row.id, row.asked_at


def save_piece(db: Db, told: ExportPrepared) -> None:
    db.execute(_SAVE_PIECE, (told.service, told.piece, told.pieces, told.data, told.export))


def collect(database: Database, export: str) -> dict[str, dict[str, Any]]:
    """By service. An export that lacked one would pass for whole, so that is a 503."""
    deadline = time.monotonic() + WAIT_SECONDS
    while True:
        with database.connection() as db:
            answered = {row.service for row in db.execute(_ANSWERED, (export,))}
            missing = [each for each in ExportRequested.recipients if each not in answered]
            if not missing:
                rows = db.execute(_JOINED, (export,)).fetchall()
                db.execute("DELETE FROM exports WHERE id = %s", (export,))
                return {row.service: msgspec.json.decode(zlib.decompress(row.data)) for row in rows}
            if time.monotonic() > deadline:
                db.execute("UPDATE exports SET awaited = false WHERE id = %s", (export,))
                raise UNAVAILABLE(f"The export still lacks the part from {' and '.join(missing)}. Try again.")
        time.sleep(0.05)
