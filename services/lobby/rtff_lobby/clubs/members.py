"""The rows of a club's members. Whoever changes them holds the club's lock."""

from datetime import timedelta

import msgspec
from psycopg import sql

from rtff_lobby.clubs.model import ABSENCE, Club, Member
from rtff_lobby.names import look
from rtff_shared.clock import now
from rtff_shared.database import Db

_MEMBERS = "SELECT to_jsonb(club_members)::text AS member FROM club_members WHERE club = %s "
_ADD = "INSERT INTO club_members (club, guest, name, shape, folded) VALUES (%s, %s, %s, %s, %s)"
_HEIR = "AND present ORDER BY muted, seen_at < now() - %s, joined_at, arrival LIMIT 1"
_SET_ADMIN = """
    UPDATE club_members SET admin = %(admin)s, admin_since = CASE WHEN %(admin)s THEN clock_timestamp() END,
                            muted = muted AND NOT %(admin)s
    WHERE club = %(club)s AND guest = %(guest)s
"""
_VISITS_APART = timedelta(hours=1)
_TWIN = "SELECT name FROM club_members WHERE club = %s AND guest <> %s AND (shape = %s OR folded = %s)"
_decode = msgspec.json.Decoder(Member).decode


def everybody(db: Db, club: int) -> list[Member]:
    """In order of arrival, with those who have left."""
    return [_decode(row.member) for row in db.execute(_MEMBERS + "ORDER BY arrival", (club,))]


def names(db: Db, club: int) -> dict[str, str]:
    """By id, with those who have left."""
    return dict(db.execute("SELECT guest, name FROM club_members WHERE club = %s", (club,)).fetchall())


def find(db: Db, club: int, guest: str) -> Member | None:
    row = db.execute(_MEMBERS + "AND guest = %s", (club, guest)).fetchone()
    return _decode(row.member) if row else None


def look_alike(db: Db, club: int, guest: str, name: str) -> str | None:
    """Somebody else's name that could be taken for this one."""
    row = db.execute(_TWIN, (club, guest, *look(name))).fetchone()
    return str(row.name) if row else None


def add(db: Db, club: int, guest: str, name: str) -> None:
    db.execute(_ADD, (club, guest, name, *look(name)))


def set_admin(db: Db, club: int, guest: str, admin: bool) -> None:
    db.execute(_SET_ADMIN, {"club": club, "guest": guest, "admin": admin})


def count_admins(db: Db, club: int) -> int:
    return db.execute("SELECT FROM club_members WHERE club = %s AND admin", (club,)).rowcount


def heir(db: Db, club: int) -> Member | None:
    """Whoever has been a member longest, of those who still come and are not muted if there are any."""
    row = db.execute(_MEMBERS + _HEIR, (club, ABSENCE)).fetchone()
    return _decode(row.member) if row else None


def note_visit(db: Db, club: Club) -> None:
    """This alone needs no lock."""
    if club.you and club.you.seen_at < now() - _VISITS_APART:
        update(db, club.id, club.you.id, seen_at=now())


def update(db: Db, club: int, guest: str, **columns: object) -> None:
    changes = sql.SQL(", ").join(sql.SQL("{} = %s").format(sql.Identifier(name)) for name in columns)
    statement = sql.SQL("UPDATE club_members SET {} WHERE club = %s AND guest = %s").format(changes)
    db.execute(statement, (*columns.values(), club, guest))


def rename(db: Db, club: int, guest: str, name: str) -> None:
    update(db, club, guest, name=name, **look(name)._asdict())
