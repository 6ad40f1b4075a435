"""What has happened in a room. Writing here is what raises its seq and wakes its streams."""

from typing import Any, cast

from psycopg.types.json import Jsonb

from rtff_lobby.schemas.replies import NewsKind, RoomNews
from rtff_shared.clock import iso
from rtff_shared.database import Db, changed

TOPIC = "room"
LATEST = 50
KEPT = 2000
"""Of reactions, and of the rest apart from them, so that a storm of emoji pushes out no message."""
SAID = ("chat", "reaction")
_TRIM_EVERY = 50

_ANNOUNCE = """
    WITH room AS (
        UPDATE rooms SET seq = seq + 1, changed_at = now() WHERE code = %(room)s RETURNING code, seq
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
_TRIM = """
    DELETE FROM news WHERE room = %(room)s AND seq IN (
        SELECT seq FROM (
            SELECT seq, row_number() OVER (PARTITION BY kind = 'reaction' ORDER BY seq DESC) AS age
            FROM news WHERE room = %(room)s) AS aged
        WHERE age > %(kept)s)
"""
_ITEMS = "SELECT seq, time, kind, text, about FROM news WHERE room = %(room)s"
_SHOWN = f"""
    {_ITEMS} AND seq > %(since)s AND seq <= %(until)s
    AND (kind NOT IN {SAID} OR %(with_chat)s AND NOT EXISTS (
        SELECT FROM mutes WHERE guest = %(reader)s AND muted = about ->> 'member'))
"""
_BETWEEN = f"{_SHOWN} ORDER BY seq"
_LATEST = f"""
    ({_SHOWN} AND kind <> 'reaction' ORDER BY seq DESC LIMIT {LATEST})
    UNION ALL ({_SHOWN} AND kind = 'reaction' AND seq > %(until)s - {LATEST}) ORDER BY seq
"""


def announce(db: Db, code: str, kind: NewsKind, text: str, **about: str | int) -> RoomNews:
    terms = {"room": code, "kind": kind, "text": text, "about": Jsonb(about)}
    row = db.execute(_ANNOUNCE, terms).fetchall()[0]
    if row.seq > KEPT and row.seq % _TRIM_EVERY == 0:
        db.execute(_TRIM, {"room": code, "kept": KEPT})
    changed(db, TOPIC, code)
    return _item(row)


def touch(db: Db, code: str) -> None:
    """For a change that is not worth telling of."""
    db.execute("UPDATE rooms SET seq = seq + 1, changed_at = now() WHERE code = %s", (code,))
    changed(db, TOPIC, code)


def announce_to_followers(db: Db, match_id: str, kind: NewsKind | None, text: str = "") -> None:
    rows = db.execute(_ANNOUNCE_TO_FOLLOWERS, {"match": match_id, "kind": kind, "text": text})
    changed(db, TOPIC, *(row.code for row in rows))


def between(
    db: Db, code: str, since: int | None, until: int, reader: str = "", with_chat: bool = True
) -> list[RoomNews]:
    """Without what was said by those whom the reader has muted."""
    terms = {"room": code, "since": since or 0, "until": until, "reader": reader, "with_chat": with_chat}
    return [_item(row) for row in db.execute(_LATEST if since is None else _BETWEEN, terms)]


def find(db: Db, code: str, seq: int) -> RoomNews | None:
    row = db.execute(f"{_ITEMS} AND seq = %(seq)s", {"room": code, "seq": seq}).fetchone()
    return row and _item(row)


def last_name_of(db: Db, code: str, guest: str) -> str | None:
    """The name under which the guest last did anything here."""
    query = f"{_ITEMS} AND about ->> 'member' = %(guest)s ORDER BY seq DESC LIMIT 1"
    row = db.execute(query, {"room": code, "guest": guest}).fetchone()
    return row and str(row.about["name"])


def delete(db: Db, code: str, seq: int) -> bool:
    return db.execute("DELETE FROM news WHERE room = %s AND seq = %s", (code, seq)).rowcount == 1


def _item(row: Any) -> RoomNews:
    item = {"seq": row.seq, "time": iso(row.time), "kind": row.kind, "text": row.text, **row.about}
    return cast(RoomNews, item)
