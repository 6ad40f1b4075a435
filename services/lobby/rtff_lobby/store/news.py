"""What has happened in a room. Writing here is what raises its seq and wakes its streams."""

from rtff_lobby.schemas.replies import NewsKind, RoomNews
from rtff_lobby.store.news_log import NewsLog
from rtff_shared.database import Db, changed

TOPIC = "room"
LOG = NewsLog[RoomNews]("news", "room", "rooms", "code")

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


def announce(db: Db, code: str, kind: NewsKind, text: str, **about: str | int) -> RoomNews:
    item = LOG.append(db, code, kind, text, about)
    changed(db, TOPIC, code)
    return item


def touch(db: Db, code: str) -> None:
    """For a change that is not worth telling of."""
    LOG.raise_seq(db, code)
    changed(db, TOPIC, code)


def announce_to_followers(db: Db, match_id: str, kind: NewsKind | None, text: str = "") -> None:
    rows = db.execute(_ANNOUNCE_TO_FOLLOWERS, {"match": match_id, "kind": kind, "text": text})
    changed(db, TOPIC, *(row.code for row in rows))
