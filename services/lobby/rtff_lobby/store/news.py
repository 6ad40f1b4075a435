"""What has happened in a room. Writing here is what raises its seq and wakes its streams."""

from typing import Any, cast

from psycopg.types.json import Jsonb

from rtff_lobby.schemas.replies import NewsKind, RoomNews
from rtff_shared.clock import iso
from rtff_shared.database import Db, changed

TOPIC = "room"
LATEST = 50
KEPT = 2000

_ANNOUNCE = """
    WITH room AS (
        UPDATE rooms SET seq = seq + 1, changed_at = now() WHERE code = %(room)s RETURNING code, seq
    ), forgotten AS (
        DELETE FROM news WHERE room = %(room)s AND seq <= (SELECT seq FROM room) - %(kept)s
    )
    INSERT INTO news (room, seq, kind, text, about) SELECT code, seq, %(kind)s, %(text)s, %(about)s FROM room
    RETURNING seq, time, kind, text, about
"""
# One statement however many rooms follow the match. With no kind, their views change without news.
_ANNOUNCE_TO_FOLLOWERS = """
    WITH followers AS (
        UPDATE rooms SET seq = seq + 1, changed_at = now() WHERE code IN (
            SELECT code FROM rooms JOIN room_matches ON room = code
            WHERE match_id = %(match)s AND status <> 'closed' ORDER BY code FOR NO KEY UPDATE OF rooms
        ) RETURNING code, seq
    ), told AS (
        INSERT INTO news (room, seq, kind, text, about)
        SELECT code, seq, %(kind)s, %(text)s, jsonb_build_object('match_id', %(match)s::text)
        FROM followers WHERE %(kind)s::text IS NOT NULL
    )
    SELECT code FROM followers
"""
_BETWEEN = """
    SELECT seq, time, kind, text, about FROM news
    WHERE room = %s AND seq > %s AND seq <= %s ORDER BY seq DESC LIMIT %s
"""


def announce(db: Db, code: str, kind: NewsKind, text: str, **about: str) -> RoomNews:
    terms = {"room": code, "kind": kind, "text": text, "about": Jsonb(about), "kept": KEPT}
    row = db.execute(_ANNOUNCE, terms).fetchall()[0]
    changed(db, TOPIC, code)
    return _item(row)


def touch(db: Db, code: str) -> None:
    """For a change that is not worth telling of."""
    db.execute("UPDATE rooms SET seq = seq + 1, changed_at = now() WHERE code = %s", (code,))
    changed(db, TOPIC, code)


def announce_to_followers(db: Db, match_id: str, kind: NewsKind | None, text: str = "") -> None:
    rows = db.execute(_ANNOUNCE_TO_FOLLOWERS, {"match": match_id, "kind": kind, "text": text})
    changed(db, TOPIC, *(row.code for row in rows))


def between(db: Db, code: str, since: int | None, until: int) -> list[RoomNews]:
    rows = db.execute(_BETWEEN, (code, since or 0, until, LATEST if since is None else None)).fetchall()
    return [_item(row) for row in reversed(rows)]


def _item(row: Any) -> RoomNews:
    item = {"seq": row.seq, "time": iso(row.time), "kind": row.kind, "text": row.text, **row.about}
    return cast(RoomNews, item)
