import hashlib
from datetime import datetime, timedelta
from typing import Any

from rtff_shared.database import Db
from rtff_shared.problems import UNAUTHENTICATED

_NOTE_TOKEN = """
    INSERT INTO guests (id, name, expires_at) VALUES (%s, %s, %s)
    ON CONFLICT (id) DO UPDATE SET expires_at = greatest(guests.expires_at, excluded.expires_at)
"""
_OFFER_TRANSFER = """
    INSERT INTO transfers (guest, code_hash, expires_at, room) VALUES (%s, %s, now() + %s, %s)
    ON CONFLICT (guest) DO UPDATE
    SET code_hash = excluded.code_hash, expires_at = excluded.expires_at, room = excluded.room
    RETURNING expires_at
"""
# Of two devices that race for one code, only one deletes it.
_TAKE_TRANSFER = "DELETE FROM transfers WHERE code_hash = %s AND expires_at > now() RETURNING guest, room"


def note_token(db: Db, guest: str, name: str, expires_at: datetime) -> None:
    """A guest's first token makes the guest."""
    db.execute(_NOTE_TOKEN, (guest, name, expires_at))


def name_of(db: Db, guest: str) -> str:
    return _name(db.execute("SELECT name FROM guests WHERE id = %s", (guest,)).fetchone())


def lock(db: Db, guest: str) -> str:
    """Gives the name."""
    return _name(db.execute("SELECT name FROM guests WHERE id = %s FOR NO KEY UPDATE", (guest,)).fetchone())


def delete(db: Db, guest: str) -> None:
    db.execute("DELETE FROM guests WHERE id = %s", (guest,))


def _name(row: Any) -> str:
    if row is None:
        raise UNAUTHENTICATED("This server no longer knows this guest. Make a new one.")
    return str(row.name)


def rename(db: Db, guest: str, name: str) -> None:
    db.execute("UPDATE guests SET name = %s WHERE id = %s", (name, guest))


def offer_transfer(db: Db, guest: str, code: str, lifetime: timedelta, room: str | None) -> datetime:
    [offer] = db.execute(_OFFER_TRANSFER, (guest, _hashed(code), lifetime, room))
    expires_at: datetime = offer.expires_at
    return expires_at


def take_transfer(db: Db, code: str) -> tuple[str, str | None] | None:
    """Gives the guest, and the room that they moved from."""
    row = db.execute(_TAKE_TRANSFER, (_hashed(code),)).fetchone()
    return row and (row.guest, row.room)


def withdraw_transfer(db: Db, guest: str) -> None:
    db.execute("DELETE FROM transfers WHERE guest = %s", (guest,))


def _hashed(code: str) -> bytes:
    return hashlib.sha256(code.encode()).digest()
