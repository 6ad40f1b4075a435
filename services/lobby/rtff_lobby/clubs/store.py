"""Reading, locking and changing a club's own row."""

from typing import Any

import msgspec
from psycopg import sql
from psycopg.types.json import Jsonb

from rtff_lobby.clubs.model import Club
from rtff_lobby.store.rooms import claim_code
from rtff_shared.database import Db
from rtff_shared.problems import UNKNOWN_CODE

_CLUBS = """
    SELECT (to_jsonb(clubs) || jsonb_build_object(
        'size', (SELECT count(*) FROM club_members WHERE club = clubs.id AND present),
        'admin_seen_at', (SELECT max(seen_at) FROM club_members WHERE club = clubs.id AND admin),
        'you', (SELECT to_jsonb(club_members) FROM club_members WHERE club = clubs.id AND guest = %(guest)s)
    ))::text AS club FROM clubs
"""
_WITH_CODE = "WHERE id = (SELECT club FROM club_codes WHERE code = %(code)s)"
_OF_GUEST = """
    WHERE id IN (SELECT club FROM club_members WHERE guest = %(guest)s AND present) AND id > %(after)s
    ORDER BY id LIMIT %(limit)s
"""
_FIRST_CODE_FROM_ROOM = """
    SELECT club_codes.code FROM clubs JOIN club_codes ON club = id WHERE room = %s ORDER BY made_at LIMIT 1
"""
_decode = msgspec.json.Decoder(Club).decode


def create(db: Db, name: str, house_rules: dict[str, Any]) -> Club:
    code = claim_code(db)
    db.execute(
        "WITH made AS (INSERT INTO clubs (code, name, house_rules) VALUES (%s, %s, %s) RETURNING code, id)"
        " INSERT INTO club_codes (code, club) SELECT code, id FROM made",
        (code, name, Jsonb(house_rules)),
    )
    return read(db, code)


def read(db: Db, code: str, guest: str = "") -> Club:
    """By any code that the club has had."""
    row = db.execute(_CLUBS + _WITH_CODE, {"code": code, "guest": guest}).fetchone()
    if row is None:
        raise UNKNOWN_CODE("No club has this code.")
    return _decode(row.club)


def lock(db: Db, code: str, guest: str = "") -> Club:
    # Two statements: one that waited for the lock would still see the members from before its wait.
    db.execute(f"SELECT FROM clubs {_WITH_CODE} FOR NO KEY UPDATE", {"code": code})
    return read(db, code, guest)


def read_by_id(db: Db, club: int, guest: str = "") -> Club:
    rows = db.execute(_CLUBS + "WHERE id = %(id)s", {"id": club, "guest": guest}).fetchall()
    return _decode(rows[0].club)


def lock_by_id(db: Db, club: int, guest: str = "") -> Club:
    db.execute("SELECT FROM clubs WHERE id = %s FOR NO KEY UPDATE", (club,))
    return read_by_id(db, club, guest)


def of_guest(db: Db, guest: str, after: int = 0, limit: int | None = None) -> list[Club]:
    rows = db.execute(_CLUBS + _OF_GUEST, {"guest": guest, "after": after, "limit": limit})
    return [_decode(row.club) for row in rows]


def has_code(db: Db, code: str) -> bool:
    return db.execute("SELECT FROM club_codes WHERE code = %s", (code,)).rowcount > 0


def first_code_from(db: Db, room: str) -> str | None:
    """The invitation with which the room's club began, which is all that the room's people may be told."""
    row = db.execute(_FIRST_CODE_FROM_ROOM, (room,)).fetchone()
    return str(row.code) if row else None


def codes_of(db: Db, club: int) -> list[str]:
    """A stream is known by the code in its path, so a change must be told under each of these."""
    return [row.code for row in db.execute("SELECT code FROM club_codes WHERE club = %s", (club,))]


def update(db: Db, club: int, **columns: Any) -> None:
    """Streams learn of it from the `news.announce` or `news.touch` that must go with it."""
    changes = sql.SQL(", ").join(sql.SQL("{} = %s").format(sql.Identifier(name)) for name in columns)
    db.execute(sql.SQL("UPDATE clubs SET {} WHERE id = %s").format(changes), (*columns.values(), club))


def renew_code(db: Db, club: int) -> None:
    code = claim_code(db)
    db.execute("INSERT INTO club_codes (code, club) VALUES (%s, %s)", (code, club))
    update(db, club, code=code)
