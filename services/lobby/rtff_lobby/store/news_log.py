"""A table of news and chat, as rooms and clubs each have one."""

from typing import Any, Generic, TypeVar, cast

from psycopg.types.json import Jsonb

from rtff_shared.clock import iso
from rtff_shared.database import Db

Item = TypeVar("Item")
Key = str | int

LATEST = 50
KEPT = 2000
"""Of reactions, and of the rest apart from them, so that a storm of emoji pushes out no message."""
SAID = ("chat", "reaction")
_TRIM_EVERY = 50


class NewsLog(Generic[Item]):
    """`table.column` refers to `owners.key`, whose `seq` numbers the items."""

    def __init__(self, table: str, column: str, owners: str, key: str) -> None:
        mine = f"FROM {table} WHERE {column} = %(owner)s"
        self._raise = f"UPDATE {owners} SET seq = seq + 1, changed_at = now() WHERE {key} = %(owner)s"
        self._append = f"""
            WITH raised AS ({self._raise} RETURNING {key}, seq)
            INSERT INTO {table} ({column}, seq, kind, text, about)
            SELECT {key}, seq, %(kind)s, %(text)s, %(about)s FROM raised
            RETURNING seq, time, kind, text, about
        """
        self._trim = f"""
            DELETE {mine} AND seq IN (
                SELECT seq FROM (
                    SELECT seq, row_number() OVER (PARTITION BY kind = 'reaction' ORDER BY seq DESC) AS age
                    {mine}) AS aged
                WHERE age > %(kept)s)
        """
        self._delete = f"DELETE {mine} AND seq = %(seq)s"
        self._items = f"SELECT seq, time, kind, text, about {mine}"
        shown = f"""
            {self._items} AND seq > %(since)s AND seq <= %(until)s
            AND (kind NOT IN {SAID} OR %(with_chat)s AND NOT EXISTS (
                SELECT FROM mutes WHERE guest = %(reader)s AND muted = about ->> 'member'))
        """
        self._between = f"{shown} ORDER BY seq"
        self._latest = f"""
            ({shown} AND kind <> 'reaction' ORDER BY seq DESC LIMIT {LATEST})
            UNION ALL ({shown} AND kind = 'reaction' AND seq > %(until)s - {LATEST}) ORDER BY seq
        """

    def append(self, db: Db, owner: Key, kind: str, text: str, about: dict[str, Any]) -> Item:
        terms = {"owner": owner, "kind": kind, "text": text, "about": Jsonb(about)}
        row = db.execute(self._append, terms).fetchall()[0]
        if row.seq > KEPT and row.seq % _TRIM_EVERY == 0:
            db.execute(self._trim, {"owner": owner, "kept": KEPT})
        return self._item(row)

    def raise_seq(self, db: Db, owner: Key) -> None:
        db.execute(self._raise, {"owner": owner})

    def between(
        self, db: Db, owner: Key, since: int | None, until: int, reader: str = "", with_chat: bool = True
    ) -> list[Item]:
        """Without what was said by those whom the reader has muted. With no `since`, the latest few."""
        terms = {
            "owner": owner,
            "since": since or 0,
            "until": until,
            "reader": reader,
            "with_chat": with_chat,
        }
        return [
            self._item(row) for row in db.execute(self._latest if since is None else self._between, terms)
        ]

    def find(self, db: Db, owner: Key, seq: int) -> Item | None:
        row = db.execute(f"{self._items} AND seq = %(seq)s", {"owner": owner, "seq": seq}).fetchone()
        return self._item(row) if row else None

    def last_name_of(self, db: Db, owner: Key, guest: str) -> str | None:
        """The name under which the guest last did anything here."""
        query = f"{self._items} AND about ->> 'member' = %(guest)s ORDER BY seq DESC LIMIT 1"
        row = db.execute(query, {"owner": owner, "guest": guest}).fetchone()
        return str(row.about["name"]) if row else None

    def delete(self, db: Db, owner: Key, seq: int) -> bool:
        return db.execute(self._delete, {"owner": owner, "seq": seq}).rowcount == 1

    def _item(self, row: Any) -> Item:
        item = {"seq": row.seq, "time": iso(row.time), "kind": row.kind, "text": row.text, **row.about}
        return cast(Item, item)
