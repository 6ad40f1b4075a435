"""Exports and forgets a guest in one service, when the lobby asks."""

import zlib
from collections.abc import Sequence
from datetime import timedelta

import msgspec

from rtff_shared import outbox
from rtff_shared.database import Db
from rtff_shared.inbox import Handlers
from rtff_shared.messages import ServiceName
from rtff_shared.messages.identity import ExportPrepared, ExportRequested, GuestDeleted
from rtff_shared.personal_data import PersonalData, renamed
from rtff_shared.runtime import Runtime
from rtff_shared.worker import Timer

FORGET_AGAIN_TIMER = "forget_again"
# A write that began before the deletion, or a message that it overtook, can bring the name back.
_PAUSES = (timedelta(seconds=15), timedelta(minutes=5), timedelta(hours=2), timedelta(days=1))
_PIECE_BYTES = 1 << 20


class Custodian:
    """Answers for one service's parts."""

    def __init__(self, service: ServiceName, parts: Sequence[PersonalData]) -> None:
        self._service = service
        self._parts = parts

    @property
    def handlers(self) -> Handlers:
        return {ExportRequested: self._send_export, GuestDeleted: self._begin_forgetting}

    @property
    def timer(self) -> Timer:
        return Timer(FORGET_AGAIN_TIMER, 15, self._forget_again)

    def _send_export(self, db: Db, asked: ExportRequested) -> None:
        parts = {part.name: part.export(db, asked.guest) for part in self._parts}
        data = zlib.compress(msgspec.json.encode(parts))
        pieces = [data[start : start + _PIECE_BYTES] for start in range(0, len(data), _PIECE_BYTES)]
        for number, piece in enumerate(pieces):
            outbox.send(
                db, ExportPrepared(asked.export, asked.guest, self._service, number, len(pieces), piece)
            )

    def _begin_forgetting(self, db: Db, deleted: GuestDeleted) -> None:
        self._forget(db, deleted.guest)
        db.execute(
            "INSERT INTO deleted_guests (guest, due_at) VALUES (%s, now() + %s) ON CONFLICT DO NOTHING",
            (deleted.guest, _PAUSES[0]),
        )

    def _forget_again(self, runtime: Runtime) -> float | None:
        with runtime.database.transaction() as db:
            due = db.execute(
                "SELECT guest, passes + 1 AS passes FROM deleted_guests WHERE due_at <= now()"
                " ORDER BY due_at LIMIT 1 FOR UPDATE SKIP LOCKED"
            ).fetchone()
            if due is None:
                return None
            self._forget(db, due.guest)
            if due.passes < len(_PAUSES):
                db.execute(
                    "UPDATE deleted_guests SET passes = %s, due_at = now() + %s WHERE guest = %s",
                    (due.passes, _PAUSES[due.passes], due.guest),
                )
            else:
                db.execute("DELETE FROM deleted_guests WHERE guest = %s", (due.guest,))
        return 0

    def _forget(self, db: Db, guest: str) -> None:
        # The long searches go first, so that no game's row stays locked during them.
        _forget_in_plumbing(db, guest)
        for part in self._parts:
            part.forget(db, guest)


def _forget_in_plumbing(db: Db, guest: str) -> None:
    terms = {"guest": guest, "id": f'"{guest}"'.encode()}
    # The row stays, so a retry still acts only once.
    db.execute(
        "UPDATE idempotent_replies SET body = '', sealed = NULL, guest = NULL"
        " WHERE guest = %(guest)s OR position(%(id)s IN body) > 0",
        terms,
    )
    for table, key in (("outbox", "number"), ("parked_messages", "id")):
        found = db.execute(f"SELECT {key}, type, body FROM {table} WHERE position(%(id)s IN body) > 0", terms)
        for which, kind, body in found.fetchall():
            try:
                message = msgspec.json.decode(body)
            except msgspec.DecodeError:
                message = None
            if message is None or (kind == ExportPrepared.__name__ and message["guest"] == guest):
                db.execute(f"DELETE FROM {table} WHERE {key} = %s", (which,))
            elif (changed := renamed(message, guest)) != message:
                db.execute(
                    f"UPDATE {table} SET body = %s WHERE {key} = %s", (msgspec.json.encode(changed), which)
                )
