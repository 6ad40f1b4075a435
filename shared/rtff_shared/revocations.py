"""Tokens that were ended early. The lobby tells every service, and each process keeps the list in memory."""

import threading
import time
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime, timedelta

from rtff_shared import outbox
from rtff_shared.database import TRANSIENT_ERRORS, Database, Db
from rtff_shared.logs import log
from rtff_shared.messages.identity import Revocation, TokensRevoked
from rtff_shared.problems import TOKEN_REVOKED
from rtff_shared.tokens import TOKEN_LIFETIME, Caller

# Polled, since PostgreSQL wakes every listener for every notice, and scoring sends thousands a second.
POLL_SECONDS = 1.0
# Longer than any transaction that notes a revocation, so that none is missed by committing late.
_OVERLAP = timedelta(seconds=30)
_RELOAD_SECONDS = 3600
_EVER = datetime.fromtimestamp(0, UTC)
_COLUMNS = "subject, device, spared, issued_before"
_NOTED_SINCE = f"""
    SELECT now(), ARRAY(
        SELECT json_build_array({_COLUMNS}) FROM revocations WHERE noted_at > %s AND expires_at > now())
"""


def revoke(db: Db, revocation: Revocation, lifetime: timedelta = TOKEN_LIFETIME) -> None:
    """For the lobby. `lifetime` is that of the tokens."""
    message = TokensRevoked(revocation, time.time() + lifetime.total_seconds())
    note(db, message)
    outbox.send(db, message)


def note(db: Db, message: TokensRevoked) -> None:
    told = message.revocation
    db.execute(
        f"INSERT INTO revocations ({_COLUMNS}, expires_at) VALUES (%s, %s, %s, %s, to_timestamp(%s))",
        (told.subject, told.device, told.spared, told.issued_before, message.expires_at),
    )


def require_standing(db: Db, caller: Caller) -> None:
    """With no delay, for a route by which a token that has just been revoked could get another."""
    rows = db.execute(f"SELECT {_COLUMNS} FROM revocations WHERE subject = %s", (caller.subject,))
    if any(_ends(Revocation(*row), caller) for row in rows):
        raise TOKEN_REVOKED()


def _ends(revocation: Revocation, caller: Caller) -> bool:
    return (
        caller.issued_at < revocation.issued_before
        and revocation.device in ("", caller.device)
        and not (revocation.spared and revocation.spared == caller.device)
    )


class Revocations:
    """One process's copy. It is loaded for the first token that comes, and kept level from then on."""

    def __init__(self, database: Database, stopping: threading.Event) -> None:
        self.listeners: list[Callable[[], None]] = []
        """Called at each poll while any revocation is recent, so a stream that was opening is caught."""
        self._database = database
        self._stopping = stopping
        self._by_subject: dict[str, set[Revocation]] = {}
        self._read_at: datetime | None = None
        self._starting = threading.Lock()

    def has_ended(self, caller: Caller) -> bool:
        if self._read_at is None:
            self._start()
        found = self._by_subject.get(caller.subject)
        return found is not None and any(_ends(each, caller) for each in found)

    def catch_up(self) -> None:
        """Without waiting for the next poll, which will do it if the database is away."""
        with suppress(*TRANSIENT_ERRORS):
            if self._read_at and self._read(self._read_at - _OVERLAP):
                for listener in self.listeners:
                    listener()

    def _start(self) -> None:
        # Outside the lock, so that in an outage requests are refused side by side.
        self._read(_EVER)
        if self._starting.acquire(blocking=False):
            threading.Thread(target=self._keep_level, daemon=True).start()

    def _keep_level(self) -> None:
        loaded = time.monotonic()
        while not self._stopping.wait(POLL_SECONDS):
            try:
                self.catch_up()
                if time.monotonic() > loaded + _RELOAD_SECONDS:
                    with suppress(*TRANSIENT_ERRORS):
                        self._read(_EVER, afresh=True)
                        loaded = time.monotonic()
            except Exception:
                log.exception("revocations_unread")

    def _read(self, since: datetime, afresh: bool = False) -> bool:
        """False if none has been noted since then. Reading afresh drops those that have expired."""
        with self._database.connection() as db:
            read_at, rows = db.execute(_NOTED_SINCE, (since,)).fetchall()[0]
        known = {} if afresh else self._by_subject
        for revocation in (Revocation(*row) for row in rows):
            # A new set, since another thread may be going through the old one.
            known[revocation.subject] = {*known.get(revocation.subject, ()), revocation}
        self._by_subject, self._read_at = known, read_at
        return bool(rows)
