"""Finds the messages that the broker confirmed and then lost, and sends them again.

A sender lists what it has sent, and each recipient says which of those it lacks. The list queues behind the
messages that it names, so a recipient that is merely slow is not sent them twice.
"""

from collections.abc import Callable, Mapping
from typing import Any

from rtff_shared import outbox
from rtff_shared.database import Db, wake
from rtff_shared.logs import log
from rtff_shared.messages import Message
from rtff_shared.runtime import Runtime

EVERY_SECONDS = 10
# Time for the recipient's other workers to finish what they have taken from the queue.
SETTLING_SECONDS = 3
_IDS_A_CALL = 2000
_MOST_AT_ONCE = 50_000


class RollCalled(Message, frozen=True):
    must_arrive = False  # The next one asks again.

    by: str
    ids: list[str]


class RollAnswered(Message, frozen=True):
    must_arrive = False

    by: str
    present: list[str]
    missing: list[str]


def call(runtime: Runtime) -> None:
    with runtime.database.connection() as db:
        rows = db.execute(
            """
            SELECT recipient, (array_agg(id ORDER BY number))[:%s] AS ids
            FROM outbox, unnest(unchecked) AS recipient
            WHERE unchecked IS NOT NULL AND sent_at < now() - make_interval(secs => %s) GROUP BY recipient
            """,
            (_MOST_AT_ONCE, SETTLING_SECONDS),
        ).fetchall()
    for recipient, ids in rows:
        # Lists would only pile up in a queue that has no worker.
        if runtime.broker.queue_state(recipient)[1]:
            with runtime.database.transaction() as db:
                for start in range(0, len(ids), _IDS_A_CALL):
                    outbox.send(
                        db, RollCalled(runtime.name, ids[start : start + _IDS_A_CALL]), to=[recipient]
                    )


def _answer(db: Db, roll: RollCalled) -> None:
    found = db.execute(
        """
        SELECT current_schema() AS service, ARRAY(
            SELECT id FROM inbox WHERE id = ANY(%(ids)s)
            UNION SELECT id FROM parked_messages WHERE id = ANY(%(ids)s)
        ) AS present
        """,
        {"ids": roll.ids},
    ).fetchall()[0]
    missing = sorted(set(roll.ids) - set(found.present))
    outbox.send(db, RollAnswered(found.service, found.present, missing), to=[roll.by])


def _note_answer(db: Db, answer: RollAnswered) -> None:
    """It passes over a row that is locked, which the next roll call names again."""
    unchecked = """
        SELECT number FROM outbox WHERE unchecked IS NOT NULL AND %(by)s = ANY(unchecked)
        AND id = ANY(%(ids)s) AND sent_at < now() - make_interval(secs => %(settling)s) FOR UPDATE SKIP LOCKED
    """
    terms = {"by": answer.by, "settling": SETTLING_SECONDS}
    db.execute(
        "UPDATE outbox SET unchecked = nullif(array_remove(unchecked, %(by)s), '{}')"
        f" WHERE number IN ({unchecked})",
        terms | {"ids": answer.present},
    )
    lost = db.execute(
        f"UPDATE outbox SET sent_at = NULL WHERE number IN ({unchecked})", terms | {"ids": answer.missing}
    )
    if lost.rowcount:
        log.warning("messages_sent_again", to=answer.by, count=lost.rowcount)
        wake(db, outbox.RELAY_TIMER)


HANDLERS: Mapping[type[Message], Callable[[Db, Any], None]] = {
    RollCalled: _answer,
    RollAnswered: _note_answer,
}
