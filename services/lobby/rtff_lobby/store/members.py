"""Seats. The caller holds the room's lock."""

from rtff_lobby.names import look
from rtff_shared.database import Db

_SEAT = "INSERT INTO members (room, id, name, shape, folded, bot) VALUES (%s, %s, %s, %s, %s, %s)"
_RENAME = "UPDATE members SET name = %s, shape = %s, folded = %s WHERE room = %s AND id = %s"


def seat(db: Db, room: str, manager: str, name: str, *, bot: bool = False) -> None:
    db.execute(_SEAT, (room, manager, name, *look(name), bot))


def rename(db: Db, room: str, manager: str, name: str) -> None:
    db.execute(_RENAME, (name, *look(name), room, manager))


def unseat(db: Db, room: str, manager: str) -> None:
    db.execute("DELETE FROM members WHERE room = %s AND id = %s", (room, manager))


def set_present(db: Db, room: str, manager: str, present: bool) -> None:
    db.execute("UPDATE members SET present = %s WHERE room = %s AND id = %s", (present, room, manager))


def bar(db: Db, room: str, guest: str) -> None:
    db.execute("INSERT INTO removals (room, guest) VALUES (%s, %s) ON CONFLICT DO NOTHING", (room, guest))


def unbar(db: Db, room: str, guest: str) -> None:
    db.execute("DELETE FROM removals WHERE room = %s AND guest = %s", (room, guest))


def barred(db: Db, room: str) -> dict[str, str]:
    """Their names, by id."""
    query = "SELECT id, name FROM removals JOIN guests ON id = guest WHERE room = %s ORDER BY name, id"
    return dict(db.execute(query, (room,)).fetchall())


def set_muted(db: Db, room: str, guest: str, muted: bool) -> None:
    if muted:
        db.execute("INSERT INTO room_mutes VALUES (%s, %s) ON CONFLICT DO NOTHING", (room, guest))
    else:
        db.execute("DELETE FROM room_mutes WHERE room = %s AND guest = %s", (room, guest))
