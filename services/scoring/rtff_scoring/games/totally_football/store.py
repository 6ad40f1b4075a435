"""The SQL of Totally Football."""

from collections.abc import Sequence
from typing import Any

import msgspec
from psycopg.types.json import Jsonb

from rtff_scoring.engine.totally_football.cards import ActionCard
from rtff_scoring.engine.totally_football.match import Manager
from rtff_scoring.engine.totally_football.table import ChaosPile, Deal
from rtff_scoring.games.totally_football.duel import Duel, Opening
from rtff_shared.batches import Row, group_commit
from rtff_shared.database import Db, changed
from rtff_shared.outages import Outage

Head = tuple[int, float, Sequence[Sequence[float]]]
"""The number and time of a match's last move, and its outages."""

TOPIC = "duel"
APPEND_LINES = group_commit("SELECT append_duel_lines(%s)")
_encode = msgspec.json.Encoder().encode


class Dealt(msgspec.Struct, frozen=True):
    managers: tuple[Manager, ...]
    deal: Deal
    actions: tuple[ActionCard, ...]
    rules_version: int = 1
    host: str | None = None


class LogRow(Row):
    """A move, and the number and time of the one that it must follow."""

    code: str
    follows_seq: int
    follows_at: float
    made_at: float
    due_at: float | None
    line: bytes
    notice: str
    timer: str | None


def add_table(db: Db, room: str, dealt: Dealt, pile: ChaosPile) -> bool:
    added = db.execute(
        "INSERT INTO duel_tables (room, dealt, chaos_pile) VALUES (%s, %s, %s) ON CONFLICT DO NOTHING",
        (room, _encode(dealt), _encode(pile)),
    )
    return added.rowcount == 1


def set_stars(db: Db, room: str, stars: dict[str, tuple[str, ...]]) -> None:
    db.execute("UPDATE duel_tables SET stars = %s WHERE room = %s", (Jsonb(stars), room))


def drafted_table(db: Db, room: str) -> tuple[Dealt, dict[str, list[str]]] | None:
    row = db.execute(
        "SELECT dealt, stars FROM duel_tables WHERE room = %s AND stars IS NOT NULL", (room,)
    ).fetchone()
    return row and (msgspec.json.decode(row.dealt, type=Dealt), row.stars)


def lock_pile(db: Db, room: str) -> ChaosPile:
    """Takes the table's lock."""
    found = db.execute("SELECT chaos_pile FROM duel_tables WHERE room = %s FOR NO KEY UPDATE", (room,))
    return msgspec.json.decode(found.fetchall()[0].chaos_pile, type=ChaosPile)


def lock_table_of(db: Db, code: str) -> None:
    db.execute(
        "SELECT FROM duel_tables WHERE room = (SELECT room FROM duels WHERE code = %s) FOR NO KEY UPDATE",
        (code,),
    )


def set_pile(db: Db, room: str, pile: ChaosPile) -> None:
    db.execute(
        "UPDATE duel_tables SET chaos_pile = %s, used_at = now() WHERE room = %s", (_encode(pile), room)
    )


def lock_leavers(db: Db, room: str) -> tuple[list[str], int] | None:
    """Takes the table's lock. Gives them and their version, or None if there is no such table."""
    query = "SELECT leavers, leavers_version FROM duel_tables WHERE room = %s FOR NO KEY UPDATE"
    return db.execute(query, (room,)).fetchone()


def set_leavers(db: Db, room: str, leavers: list[str], version: int) -> None:
    update = "UPDATE duel_tables SET leavers = %s, leavers_version = %s WHERE room = %s"
    db.execute(update, (leavers, version, room))


def has_duel(db: Db, code: str) -> bool:
    return db.execute("SELECT FROM duels WHERE code = %s", (code,)).rowcount == 1


def openings(db: Db, room: str) -> list[Opening]:
    rows = db.execute(
        "SELECT line FROM duels JOIN duel_log USING (code) WHERE room = %s AND duel_log.seq = 0", (room,)
    )
    return [msgspec.json.decode(row.line, type=Opening) for row in rows]


def add_duel(db: Db, duel: Duel) -> None:
    bots_only = all(side.bot for side in duel.opening.setup.sides)
    db.execute(
        """
        WITH added AS (
            INSERT INTO duels (code, room, moved_at, due_at, bots_only) VALUES (%s, %s, %s, %s, %s)
            RETURNING code
        )
        INSERT INTO duel_log SELECT code, 0, %s FROM added
        """,
        (duel.code, duel.opening.fixture.room, duel.moved_at, duel.due_at, bots_only, _encode(duel.opening)),
    )


def lock_duel(db: Db, code: str) -> Head | None:
    found = db.execute("SELECT seq, moved_at, outages FROM duels WHERE code = %s FOR NO KEY UPDATE", (code,))
    head: Head | None = found.fetchone()
    return head


def append_line(db: Db, line: LogRow) -> bool:
    values = msgspec.structs.astuple(line)[:-1]
    return bool(
        db.execute("SELECT append_duel_line(%s, %s, %s, %s, %s, %s, %s, %s)", values).fetchall()[0][0]
    )


def read_duel(db: Db, code: str, from_seq: int) -> Any:
    """Its `ending` if it is over, and if not the `lines` of its log from that number on."""
    return db.execute(
        """
        SELECT ending, outages, ARRAY(
            SELECT line FROM duel_log WHERE code = duels.code AND seq >= %s AND ending IS NULL ORDER BY seq
        ) AS lines
        FROM duels LEFT JOIN archived_duels USING (code) WHERE code = %s
        """,
        (from_seq, code),
        binary=True,
    ).fetchone()


def pile_and_live_duels(db: Db, room: str) -> tuple[ChaosPile, list[str]]:
    """For a caller that holds the table's lock."""
    row = db.execute(
        """
        SELECT chaos_pile, ARRAY(SELECT code FROM duels WHERE room = own.room AND due_at IS NOT NULL) AS codes
        FROM duel_tables AS own WHERE room = %s
        """,
        (room,),
        binary=True,
    ).fetchall()[0]
    return msgspec.json.decode(row.chaos_pile, type=ChaosPile), row.codes


def claim_next_due(db: Db, now: float) -> str | None:
    """People's matches first. Takes its table's lock, passing over the tables that another process has."""
    row = db.execute(
        """
        SELECT code FROM duels JOIN duel_tables USING (room) WHERE due_at <= %s
        ORDER BY bots_only, due_at LIMIT 1 FOR NO KEY UPDATE OF duel_tables SKIP LOCKED
        """,
        (now,),
    ).fetchone()
    return row and str(row.code)


def next_due_at(db: Db) -> float | None:
    due_at: float | None = db.execute("SELECT min(due_at) FROM duels").fetchall()[0][0]
    return due_at


def put_off(db: Db, code: str, until: float) -> None:
    db.execute("UPDATE duels SET due_at = %s WHERE code = %s AND due_at IS NOT NULL", (until, code))


def give_back(db: Db, outage: Outage) -> None:
    live = db.execute(
        "UPDATE duels SET outages = outages || %s WHERE due_at IS NOT NULL RETURNING code", (Jsonb([outage]),)
    )
    changed(db, TOPIC, *(row.code for row in live))


def archive_duel(db: Db, code: str, ending: bytes, record: bytes) -> None:
    db.execute("INSERT INTO archived_duels VALUES (%s, %s, %s)", (code, ending, record))


def read_record(db: Db, code: str) -> bytes:
    found = db.execute("SELECT record FROM archived_duels WHERE code = %s", (code,), binary=True)
    return bytes(found.fetchall()[0].record)


def forget_older_than(db: Db, days: float) -> int:
    """Deletes a few rooms that have been idle that long, with all their matches."""
    return db.execute(
        """
        DELETE FROM duel_tables WHERE room IN (
            SELECT room FROM duel_tables AS old WHERE used_at < now() - %s * interval '1 day'
            AND NOT EXISTS (SELECT FROM duels WHERE room = old.room AND due_at IS NOT NULL)
            LIMIT 20 FOR UPDATE SKIP LOCKED
        )
        """,
        (days,),
    ).rowcount


def duel_figures(db: Db) -> dict[str, float]:
    row = db.execute(
        """
        SELECT count(*) AS live_duels,
               greatest(extract(epoch FROM now()) - min(due_at), 0)::float AS duel_clock_lag_seconds
        FROM duels WHERE due_at IS NOT NULL
        """
    ).fetchall()[0]
    return dict(row._asdict())
