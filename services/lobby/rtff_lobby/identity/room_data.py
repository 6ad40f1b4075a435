"""What rooms hold of a guest."""

from rtff_lobby import own_matches, seating
from rtff_lobby.model import Room
from rtff_lobby.store import news, rooms
from rtff_shared.database import Db
from rtff_shared.personal_data import former_name, rows, without_name

_SEATS = """
    SELECT code, kind, format, status, created_at, name, present, host IS NOT DISTINCT FROM id AS host,
           id = ANY(champions) AS champion
    FROM members JOIN rooms ON code = room WHERE id = %(guest)s ORDER BY number
"""
_RESULTS = """
    SELECT room, game, match_id, total, place, tie_break
    FROM members JOIN games USING (room) JOIN results ON game = code AND manager = id
    WHERE id = %(guest)s ORDER BY arrival, number
"""
_NEWS = "SELECT room, time, kind, text FROM news WHERE about ->> 'member' = %(guest)s ORDER BY time, seq"
# Somebody who left a room before its start is only in its news.
_ROOMS = """
    SELECT room FROM members WHERE id = %(guest)s
    UNION SELECT room FROM news WHERE about ->> 'member' = %(guest)s ORDER BY room
"""
# A change of name tells of two.
_DELETE_OWN_WORDS = """
    DELETE FROM news WHERE room = %s AND about ->> 'member' = %s AND kind IN ('chat', 'reaction', 'renamed')
"""
_TOLD_BY_THE_SERVER = """
    SELECT seq, text, about FROM news
    WHERE room = %s AND kind <> 'chat' AND (NOT about ? 'member' OR about ->> 'member' = %s)
"""
_RENAME_IN_NEWS = """
    UPDATE news SET about = about || jsonb_build_object('name', %(name)s::text)
    WHERE room = %(room)s AND about ->> 'member' = %(guest)s AND about ->> 'name' <> %(name)s
"""
# The id as its look, since anybody could have chosen the former name as their own.
_RENAME = "UPDATE members SET name = %s, shape = id, folded = id WHERE room = %s AND id = %s"


def export(db: Db, guest: str) -> dict[str, object]:
    return {
        "seats": rows(db, _SEATS, guest),
        "results": rows(db, _RESULTS, guest),
        "chat_and_news": rows(db, _NEWS, guest),
        "removed_from": rows(db, "SELECT room FROM removals WHERE guest = %(guest)s", guest),
    }


def forget(db: Db, guest: str) -> None:
    for (code,) in db.execute(_ROOMS, {"guest": guest}).fetchall():
        room = rooms.lock(db, code)
        member = room.member(guest)
        has_changed = _forget_in_news(db, room, guest)
        if member and member.name != former_name(guest):
            db.execute(_RENAME, (former_name(guest), code, guest))
            has_changed = True
        if member and member.present:
            seating.leave(db, rooms.read(db, code), guest)
            own_matches.report(db, code)
        elif has_changed:
            news.touch(db, code)


def _forget_in_news(db: Db, room: Room, guest: str) -> bool:
    """Others' chat is theirs, and stays as they wrote it. False if there was nothing to forget."""
    has_changed = db.execute(_DELETE_OWN_WORDS, (room.code, guest)).rowcount > 0
    former = former_name(guest)
    kept = [*room.names.values(), *(match.title for match in room.matches)]
    for seq, text, about in db.execute(_TOLD_BY_THE_SERVER, (room.code, guest)).fetchall():
        name = about.get("name") if "member" in about else room.names.get(guest)
        if name and name != former and (rewritten := without_name(text, name, former, kept)) != text:
            db.execute("UPDATE news SET text = %s WHERE room = %s AND seq = %s", (rewritten, room.code, seq))
    return (
        db.execute(_RENAME_IN_NEWS, {"room": room.code, "guest": guest, "name": former}).rowcount > 0
        or has_changed
    )
