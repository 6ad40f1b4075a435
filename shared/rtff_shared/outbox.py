"""Messages are stored in the transaction that causes them, and relayed to the broker afterwards."""

import time
import uuid
from collections.abc import Sequence

import msgspec

from rtff_shared.broker import Broker, Envelope
from rtff_shared.database import Database, Db
from rtff_shared.logs import request_id
from rtff_shared.messages import Message

RELAY_TIMER = "relay"
ACK_WAIT_SECONDS = 5.0
_BATCH = 200


def send(db: Db, message: Message, *, ack_key: str | None = None, to: Sequence[str] = ()) -> None:
    """With `ack_key`, `wait_for_acks` can tell when every recipient has handled the message."""
    recipients = list(to or message.recipients)
    db.execute(
        """
        WITH stored AS (
            INSERT INTO outbox (id, type, recipients, body, request_id, wants_ack, unchecked)
            VALUES (
                %(id)s, %(type)s, %(to)s, %(body)s, %(request_id)s, %(key)s::text IS NOT NULL, %(unchecked)s
            )
        ), awaited AS (
            INSERT INTO awaited_acks (message_id, recipient, key)
            SELECT %(id)s, unnest(%(to)s::text[]), %(key)s WHERE %(key)s::text IS NOT NULL
        )
        SELECT pg_notify(current_schema() || '_wake', %(timer)s)
        """,
        {
            "id": uuid.uuid4().hex,
            "type": type(message).__name__,
            "to": recipients,
            "unchecked": recipients if message.must_arrive else None,
            "body": msgspec.json.encode(message),
            "request_id": request_id.get(),
            "key": ack_key,
            "timer": RELAY_TIMER,
        },
    )


def is_acknowledged(db: Db, keys: Sequence[str]) -> bool:
    return db.execute("SELECT FROM awaited_acks WHERE key = ANY(%s) LIMIT 1", (list(keys),)).rowcount == 0


def wait_for_acks(database: Database, keys: Sequence[str], seconds: float = ACK_WAIT_SECONDS) -> bool:
    deadline = time.monotonic() + seconds
    pause = 0.01
    while True:
        with database.connection() as db:
            if is_acknowledged(db, keys):
                return True
        if time.monotonic() >= deadline:
            return False
        time.sleep(pause)
        pause = min(pause * 1.3, 0.2)


def relay(database: Database, broker: Broker) -> float | None:
    """Sends what is unsent. A crash before the commit sends it again, and the inbox drops the copy."""
    with database.transaction() as db:
        rows = db.execute(
            """
            UPDATE outbox SET sent_at = now() WHERE number IN (
                SELECT number FROM outbox WHERE sent_at IS NULL
                ORDER BY number LIMIT %s FOR UPDATE SKIP LOCKED
            ) RETURNING number, id, type, recipients, body, request_id, wants_ack
            """,
            (_BATCH,),
        ).fetchall()
        sender = database.schema
        deliveries = [
            (
                to,
                Envelope(row.id, row.type, row.body, row.request_id, sender if row.wants_ack else "", sender),
            )
            for row in sorted(rows)
            for to in row.recipients
        ]
        if deliveries:
            broker.send(deliveries)
    return 0 if len(rows) == _BATCH else None
