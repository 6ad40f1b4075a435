"""Writes that need no transaction of their own: those that arrive during one commit share the next.

PostgreSQL lets only one transaction that notifies commit at a time, so a commit for each would hold the
whole server to one write for each flush of the disk. A write that arrives alone waits for nothing.
"""

from dataclasses import dataclass
from typing import Any

import msgspec
from psycopg.types.json import Json

from rtff_shared.batches import Batcher
from rtff_shared.database import Database
from rtff_shared.http.idempotency import IdempotencyKey, StoredReply


class Row(msgspec.Struct, kw_only=True):
    claim: tuple[bytes, bytes, int, bytes] | None = None
    """Its request's idempotency key and reply, for the SQL function `claim_key`."""


def group_commit(statement: str) -> Batcher[Row, bool]:
    """`statement` takes a JSON list of rows, waits for no lock, and gives an array of which it stored."""
    return Batcher(lambda db, rows: db.execute(statement, (Json(rows),)).fetchall()[0][0])


@dataclass(frozen=True, slots=True)
class Shortcut:
    """A write as one row of a group commit, and the reply if it is stored."""

    commit: Batcher[Row, bool]
    row: Row
    reply: Any

    def write(self, database: Database, key: IdempotencyKey | None, reply: StoredReply) -> bool:
        self.row.claim = (key.key, key.fingerprint, reply.status, reply.body) if key else None
        return self.commit.ask(database, self.row)
