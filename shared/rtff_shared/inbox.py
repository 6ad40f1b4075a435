"""Handles each message exactly once, and parks those that come too early or keep failing."""

import hashlib
import time
from collections.abc import Callable, Mapping
from dataclasses import replace
from datetime import datetime
from typing import Any

import msgspec

from rtff_shared import outbox, roll_call
from rtff_shared.broker import Envelope
from rtff_shared.database import TRANSIENT_ERRORS, Database, Db, wake
from rtff_shared.logs import log, request_id
from rtff_shared.messages import SERVICE_NAMES, Acknowledged, Message

Handlers = Mapping[type[Message], Callable[[Db, Any], None]]
"""A handler runs in the transaction that also records its message as handled."""

RETRY_TIMER = "retry_parked"
_ATTEMPTS_AFTER_FAILURE = 3
# With waits that grow to five seconds, about an hour.
_ATTEMPTS_WHILE_EARLY = 720


class NotYet(Exception):
    """Raised by a handler whose message has overtaken one that it depends on. It is tried again shortly."""


class Inbox:
    def __init__(self, database: Database, handlers: Handlers) -> None:
        self._database = database
        everything: Handlers = {Acknowledged: _note_acknowledgement, **roll_call.HANDLERS, **handlers}
        self._handlers = {
            kind.__name__: (msgspec.json.Decoder(kind), handler) for kind, handler in everything.items()
        }

    def receive(self, envelope: Envelope, stopped: Callable[[], bool]) -> bool:
        """True once the message is handled or parked. Waits for the database, so as to keep the order."""
        if not envelope.id:
            envelope = replace(envelope, id=hashlib.sha256(envelope.body).hexdigest()[:32])
        while not stopped():
            try:
                with self._database.transaction() as db:
                    self._attempt(db, envelope, attempt=1)
                return True
            except TRANSIENT_ERRORS as error:
                log.warning("database_unreachable", handling=envelope.type, error=str(error))
                time.sleep(0.25)
        return False

    def retry_parked(self) -> float | None:
        """Tries the next parked message that is due, and says how long until another is."""
        with self._database.transaction() as db:
            row = db.execute(
                """
                SELECT id, type, body, request_id, ack_to, sender, attempts, parked_at,
                       extract(epoch FROM retry_at - now())::float AS wait
                FROM parked_messages WHERE retry_at IS NOT NULL
                ORDER BY retry_at LIMIT 1 FOR UPDATE SKIP LOCKED
                """
            ).fetchone()
            if row is None or row.wait > 0:
                return row and float(row.wait)
            if self._attempt(db, Envelope(*row[:6]), row.attempts + 1):
                db.execute("DELETE FROM parked_messages WHERE id = %s", (row.id,))
                _hasten_those_behind(db, row.parked_at)
        return 0

    def _attempt(self, db: Db, envelope: Envelope, attempt: int) -> bool:
        request_id.set(envelope.request_id)
        try:
            with db.transaction():
                self._handle(db, envelope)
        except NotYet as reason:
            _park(db, envelope, f"too early: {reason}", attempt, _ATTEMPTS_WHILE_EARLY)
        except Exception as error:
            if isinstance(error, TRANSIENT_ERRORS) and not _is_the_messages_fault(error):
                raise
            log.exception("message_failed", type=envelope.type, message_id=envelope.id, attempt=attempt)
            _park(db, envelope, repr(error), attempt, _ATTEMPTS_AFTER_FAILURE)
        else:
            return True
        return False

    def _handle(self, db: Db, envelope: Envelope) -> None:
        if envelope.type not in self._handlers:
            # During an upgrade, a newer worker will take what a newer service has sent.
            failure = NotYet if envelope.sender in SERVICE_NAMES else LookupError
            raise failure(f"no handler for a message of type {envelope.type!r}")
        if _is_new(db, envelope.id):
            decoder, handler = self._handlers[envelope.type]
            handler(db, decoder.decode(envelope.body))
            log.info("message_handled", type=envelope.type, message_id=envelope.id)
        if envelope.ack_to in SERVICE_NAMES:
            outbox.send(db, Acknowledged(envelope.id, self._database.schema), to=[envelope.ack_to])


def _is_the_messages_fault(error: Exception) -> bool:
    """Past one of PostgreSQL's limits (class 54). Waiting for that to mend would block the queue for good."""
    return (getattr(error, "sqlstate", None) or "").startswith("54")


def _hasten_those_behind(db: Db, parked_at: datetime) -> None:
    """They may have been waiting for this one. Left to their own pauses, a chain never catches up."""
    db.execute(
        """
        UPDATE parked_messages SET retry_at = parked_at WHERE id IN (
            SELECT id FROM parked_messages WHERE parked_at > %s AND retry_at <> parked_at
            FOR UPDATE SKIP LOCKED
        )
        """,
        (parked_at,),
    )


def _is_new(db: Db, message_id: str) -> bool:
    return (
        db.execute("INSERT INTO inbox (id) VALUES (%s) ON CONFLICT DO NOTHING", (message_id,)).rowcount == 1
    )


def _park(db: Db, envelope: Envelope, error: str, attempt: int, most_attempts: int) -> None:
    wait = min(0.02 * 2 ** min(attempt, 10), 5.0) if attempt < most_attempts else None
    db.execute(
        """
        INSERT INTO parked_messages (id, type, body, request_id, ack_to, sender, error, attempts, retry_at)
        VALUES (%s, %s, %s, %s, %s, %s, %s, %s, now() + make_interval(secs => %s))
        ON CONFLICT (id) DO UPDATE
        SET error = excluded.error, attempts = excluded.attempts, retry_at = excluded.retry_at
        """,
        (
            envelope.id,
            envelope.type,
            envelope.body,
            envelope.request_id,
            envelope.ack_to,
            envelope.sender,
            error[:1000].replace("\0", ""),
            attempt,
            wait,
        ),
    )
    wake(db, RETRY_TIMER)


def _note_acknowledgement(db: Db, message: Acknowledged) -> None:
    db.execute(
        "DELETE FROM awaited_acks WHERE message_id = %s AND recipient = %s", (message.message_id, message.by)
    )
