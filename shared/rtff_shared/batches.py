"""Lets the requests of one gevent process share their round trips to the database."""

from collections.abc import Callable, Sequence
from typing import Generic, TypeVar, cast

import gevent
import msgspec
from gevent.event import AsyncResult
from psycopg.types.json import Json

from rtff_shared.database import Database, Db

Question = TypeVar("Question")
Answer = TypeVar("Answer")
_BATCH_SECONDS = 9


class Batcher(Generic[Question, Answer]):
    """What is asked during one round trip goes in the next, so no answer is older than its question.

    A question that comes alone waits for nothing. `answer_all` gives an answer for each, in order.
    """

    def __init__(self, answer_all: Callable[[Db, list[Question]], Sequence[Answer]]) -> None:
        self.answer_all = answer_all
        self._queue: dict[AsyncResult[Answer], Question] = {}
        self._runner: gevent.Greenlet[..., None] | None = None

    def ask(self, database: Database, question: Question) -> Answer:
        """Hold no connection meanwhile, or the pool may have none left for the batch."""
        answer: AsyncResult[Answer] = AsyncResult()
        self._queue[answer] = question
        if self._runner is None or self._runner.dead:
            self._runner = gevent.spawn(self._run, database)
        try:
            return cast(Answer, answer.get())
        finally:
            self._queue.pop(answer, None)  # A request that has given up must not write later.

    def _run(self, database: Database) -> None:
        while batch := self._queue.copy():
            self._queue.clear()
            try:
                with gevent.Timeout(_BATCH_SECONDS, TimeoutError), database.connection() as db:
                    answers = self.answer_all(db, list(batch.values()))
            except Exception as error:
                for waiting in batch:
                    waiting.set_exception(error)
            else:
                for waiting, answer in zip(batch, answers, strict=True):
                    waiting.set(answer)


class Row(msgspec.Struct, kw_only=True):
    """One request's write, in a group commit."""

    claim: tuple[bytes, bytes, int, bytes] | None = None
    """Its idempotency key and reply, for the SQL function `claim_key`."""


def group_commit(statement: str) -> Batcher[Row, bool]:
    """`statement` takes a JSON list of rows, waits for no lock, and gives an array of which it stored.

    PostgreSQL lets only one transaction that notifies commit at a time, so a commit for each write would
    hold the whole server to one write for each flush of the disk.
    """
    return Batcher(lambda db, rows: db.execute(statement, (Json(rows),)).fetchall()[0][0])
