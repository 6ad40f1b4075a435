"""What has happened in a club. Writing here is what raises its seq and wakes its streams."""

from typing import Any, cast

from psycopg.types.json import Jsonb

from rtff_lobby.clubs import store
from rtff_lobby.clubs.replies import ClubNews, ClubNewsKind
from rtff_shared.clock import iso
from rtff_shared.database import Db, changed

TOPIC = "club"
LATEST = 50
KEPT = 5000

_ANNOUNCE = """
    WITH raised AS (
        UPDATE clubs SET seq = seq + 1, changed_at = now() WHERE id = %(club)s RETURNING id, seq
    ), forgotten AS (
        DELETE FROM club_news WHERE club = %(club)s AND seq <= (SELECT seq FROM raised) - %(kept)s
    )
    INSERT INTO club_news (club, seq, kind, text, about)
    SELECT id, seq, %(kind)s, %(text)s, %(about)s FROM raised
    RETURNING seq, time, kind, text, about
"""
_BETWEEN = """
    SELECT seq, time, kind, text, about FROM club_news
    WHERE club = %s AND seq > %s AND seq <= %s ORDER BY seq DESC LIMIT %s
"""


def announce(db: Db, club: int, kind: ClubNewsKind, text: str, **about: str) -> ClubNews:
    terms = {"club": club, "kind": kind, "text": text, "about": Jsonb(about), "kept": KEPT}
    row = db.execute(_ANNOUNCE, terms).fetchall()[0]
    changed(db, TOPIC, *store.codes_of(db, club))
    return _item(row)


def touch(db: Db, club: int) -> None:
    """For a change that is not worth telling of."""
    db.execute("UPDATE clubs SET seq = seq + 1, changed_at = now() WHERE id = %s", (club,))
    changed(db, TOPIC, *store.codes_of(db, club))


def between(db: Db, club: int, since: int | None, until: int) -> list[ClubNews]:
    rows = db.execute(_BETWEEN, (club, since or 0, until, LATEST if since is None else None)).fetchall()
    return [_item(row) for row in reversed(rows)]


def _item(row: Any) -> ClubNews:
    item = {"seq": row.seq, "time": iso(row.time), "kind": row.kind, "text": row.text, **row.about}
    return cast(ClubNews, item)
