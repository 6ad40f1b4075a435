"""A room's games. The caller holds the room's lock."""

from collections.abc import Iterable, Sequence

from rtff_lobby.model import GameStatus, Result
from rtff_lobby.store import rooms
from rtff_shared.database import Db

_ADD = """
    INSERT INTO games (code, room, number, round, slot, match_id, managers, status, starts_at)
    VALUES (%s, %s, %s, %s, %s, %s, %s, %s, now() + make_interval(secs => %s))
"""
_ADD_RESULT = "INSERT INTO results (game, manager, total, place, tie_break) VALUES (%s, %s, %s, %s, %s)"
_NEXT_TO_START = """
    SELECT room, code, extract(epoch FROM starts_at - now())::float AS wait
    FROM games WHERE status = 'waiting' AND NOT called ORDER BY starts_at LIMIT 1
"""


def add(
    db: Db,
    room: str,
    number: int,
    round_number: int,
    managers: Sequence[str],
    status: GameStatus,
    *,
    slot: int = 0,
    match_id: str | None = None,
    wait: float = 0,
) -> str:
    """Gives the game's code: a room's first game shares the room's."""
    code = room if number == 1 else rooms.claim_code(db)
    db.execute(_ADD, (code, room, number, round_number, slot, match_id, list(managers), status, wait))
    return code


def mark_sent_to_scoring(db: Db, code: str) -> None:
    db.execute("UPDATE games SET called = true WHERE code = %s", (code,))


def drop_unsent(db: Db, room: str) -> None:
    db.execute("DELETE FROM games WHERE room = %s AND status = 'waiting' AND NOT called", (room,))


def room_of(db: Db, code: str) -> str | None:
    row = db.execute("SELECT room FROM games WHERE code = %s", (code,)).fetchone()
    return row and str(row.room)


def next_to_start(db: Db) -> tuple[str, str, float] | None:
    """Its room, its code, and the seconds until it is due."""
    return db.execute(_NEXT_TO_START).fetchone()


def set_status(db: Db, code: str, status: GameStatus) -> None:
    db.execute("UPDATE games SET status = %s WHERE code = %s", (status, code))


def add_results(db: Db, code: str, results: Iterable[Result]) -> None:
    rows = [(code, each.manager, each.total, each.place, each.tie_break) for each in results]
    db.cursor().executemany(_ADD_RESULT, rows)


def note_reopenings(db: Db, code: str, reopenings: int) -> None:
    db.execute("UPDATE games SET reopenings = %s WHERE code = %s", (reopenings, code))


def withdraw_results(db: Db, code: str) -> None:
    db.execute("DELETE FROM results WHERE game = %s", (code,))
    set_status(db, code, "playing")
