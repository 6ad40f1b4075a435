"""Moves that arrive while one commit is under way share the next.

PostgreSQL lets only one transaction that notifies commit at a time, so a commit for each move would hold the
whole server to one move for each flush of the disk. A move that arrives alone waits for nothing.
"""

import gevent
from gevent.event import AsyncResult

from rtff_scoring.totally_football import store
from rtff_shared.database import Database
from rtff_shared.http.dispatch import REQUEST_SECONDS
from rtff_shared.http.idempotency import IdempotencyKey, StoredReply

_queue: "dict[AsyncResult[bool], store.Line]" = {}
_writer: "gevent.Greenlet[..., None] | None" = None


def append(database: Database, line: store.Line, key: IdempotencyKey | None, reply: StoredReply) -> bool:
    """Returns once it is committed, or with False if it was not stored."""
    global _writer
    if key:
        line.key, line.fingerprint = key.key, key.fingerprint
        line.status, line.reply = reply.status, reply.body
    stored: AsyncResult[bool] = AsyncResult()
    _queue[stored] = line
    if _writer is None or _writer.dead:
        _writer = gevent.spawn(_write_queue, database)
    try:
        return bool(stored.get())
    finally:
        _queue.pop(stored, None)  # A request that has given up must not move later.


def _write_queue(database: Database) -> None:
    while batch := _queue.copy():
        _queue.clear()
        try:
            with gevent.Timeout(REQUEST_SECONDS, TimeoutError), database.connection() as db:
                answers = store.append_lines(db, list(batch.values()))
        except Exception as error:
            for stored in batch:
                stored.set_exception(error)
        else:
            for stored, answer in zip(batch, answers, strict=True):
                stored.set(answer)
