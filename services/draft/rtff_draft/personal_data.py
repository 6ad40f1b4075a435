"""What drafts hold of a guest."""

from psycopg.types.json import Jsonb

from rtff_draft import store
from rtff_shared.database import Db
from rtff_shared.personal_data import (
    PersonalData,
    former_name,
    name_of,
    names_in,
    renamed,
    rows,
    without_name,
)

_IS_THEIRS = "managers @> jsonb_build_array(jsonb_build_object('id', %(guest)s::text))"
_EXPORT = f"""
    SELECT code, room, game, match_id, status, created_at,
        ARRAY(
            SELECT jsonb_build_object('pick', pick, 'footballer', footballer, 'by', by) FROM picks
            WHERE draft = code AND manager = %(guest)s ORDER BY pick) AS picks,
        (SELECT to_jsonb(queues) - 'draft' - 'manager' FROM queues
         WHERE draft = code AND manager = %(guest)s) AS queue
    FROM drafts WHERE {_IS_THEIRS} ORDER BY created_at
"""
_STILL_NAMED = f"""
    SELECT code, managers, coalesce(deal, (SELECT latest FROM matches WHERE id = match_id)) AS pool
    FROM drafts WHERE {_IS_THEIRS} AND NOT managers @> %(former)s ORDER BY code FOR UPDATE
"""
_NEWS = "SELECT seq, item FROM news WHERE draft = %s AND item ->> 'manager' = %s"


def forget(db: Db, guest: str) -> None:
    former = former_name(guest)
    terms = {"guest": guest, "former": Jsonb([{"id": guest, "name": former}])}
    for code, managers, pool in db.execute(_STILL_NAMED, terms).fetchall():
        name, footballers = name_of(managers, guest), names_in(pool)
        for seq, item in db.execute(_NEWS, (code, guest)).fetchall():
            item["text"] = without_name(item["text"], name, former, footballers)
            db.execute("UPDATE news SET item = %s WHERE draft = %s AND seq = %s", (Jsonb(item), code, seq))
        db.execute("UPDATE drafts SET managers = %s WHERE code = %s", (Jsonb(renamed(managers, guest)), code))
        db.execute("DELETE FROM queues WHERE draft = %s AND manager = %s", (code, guest))
        store.refresh(db, [code])


DRAFTS = PersonalData("drafts", lambda db, guest: rows(db, _EXPORT, guest), forget)
