"""Connections to a service's own schema, and notifications between its own processes."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

import msgspec
import psycopg
from psycopg import errors, sql
from psycopg.rows import namedtuple_row
from psycopg.types.json import set_json_dumps, set_json_loads
from psycopg_pool import ConnectionPool

from rtff_shared.logs import log
from rtff_shared.watchdog import Watchdog

Db = psycopg.Connection[Any]
"""An autocommit connection whose rows are named tuples. `Jsonb(value)` takes msgspec structs too."""

TRANSIENT_ERRORS = (psycopg.OperationalError, psycopg.InterfaceError, errors.IdleInTransactionSessionTimeout)
"""The database is down, busy or ended the session: the same work may succeed later."""

POOL_WAIT_SECONDS = 2.0
# For a while after the server was found to be away, only long enough to notice that it is back.
_POOL_WAIT_IN_AN_OUTAGE, _OUTAGE_SECONDS = 0.25, 5


def connect(url: str) -> Db:
    return psycopg.connect(url, **_OPTIONS)


_OPTIONS: dict[str, Any] = {
    "autocommit": True,
    "row_factory": namedtuple_row,
    "connect_timeout": 3,
    "keepalives_idle": 10,
    "keepalives_interval": 2,
    "keepalives_count": 3,
    "tcp_user_timeout": 10_000,
}
set_json_dumps(msgspec.json.encode)
set_json_loads(msgspec.json.decode)


class Database:
    def __init__(self, url: str, schema: str, pool_size: int) -> None:
        self.url = url
        self.schema = schema
        self._outage_until = 0.0
        # Giving up on a reconnection early keeps the back-off short: the next request starts another.
        self._pool: ConnectionPool[Db] = ConnectionPool(
            url,
            kwargs=_OPTIONS,
            min_size=1,
            max_size=pool_size,
            timeout=POOL_WAIT_SECONDS,
            reconnect_timeout=1.5,
            reconnect_failed=lambda _: self._note_outage(),
            max_idle=60,
            num_workers=2,
            open=True,
        )
        self._watchdog = Watchdog(lambda: connect(url).close(), on_silence=self._start_afresh)

    def take(self) -> Db:
        """A connection that the server has not closed. Hand it to `give_back`."""
        while True:
            is_out = time.monotonic() < self._outage_until
            db = self._pool.getconn(_POOL_WAIT_IN_AN_OUTAGE if is_out else POOL_WAIT_SECONDS)
            try:
                # Without a round trip: the first read takes the server's farewell, the second meets the end.
                db.pgconn.consume_input()
                db.pgconn.consume_input()
            except psycopg.OperationalError:
                db.close()
                self._pool.putconn(db)
            else:
                self._outage_until = 0
                self._watchdog.lent(db)
                return db

    def give_back(self, db: Db) -> None:
        if db.pgconn.transaction_status == psycopg.pq.TransactionStatus.ACTIVE:
            db.close()
        with suppress(*TRANSIENT_ERRORS):
            if db.pgconn.transaction_status != psycopg.pq.TransactionStatus.IDLE:
                db.rollback()
        self._watchdog.returned(db)
        self._pool.putconn(db)

    @contextmanager
    def connection(self) -> Iterator[Db]:
        db = self.take()
        try:
            yield db
        finally:
            self.give_back(db)

    @contextmanager
    def transaction(self) -> Iterator[Db]:
        with self.connection() as db, db.transaction():
            yield db

    def listen(
        self,
        channel: str,
        on_notice: Callable[[str], None],
        on_connect: Callable[[], None],
        stopped: Callable[[], bool],
    ) -> None:
        """Blocks, reconnecting as needed. Notices sent meanwhile are lost, so `on_connect` must catch up."""
        statement = sql.SQL("LISTEN {}").format(sql.Identifier(f"{self.schema}_{channel}"))
        while not stopped():
            try:
                with connect(self.url) as db:
                    db.execute(statement)
                    on_connect()
                    while not stopped():
                        for notice in db.notifies(timeout=1):
                            on_notice(notice.payload)
            except TRANSIENT_ERRORS as error:
                log.warning("database_unreachable", listening_to=channel, error=str(error))
                time.sleep(0.5)

    def close(self) -> None:
        self._watchdog.stop()
        self._pool.close(timeout=1)

    def _note_outage(self) -> None:
        self._outage_until = time.monotonic() + _OUTAGE_SECONDS

    def _start_afresh(self) -> None:
        self._note_outage()
        self._pool.drain()


def notify(db: Db, channel: str, payload: str) -> None:
    """Tells this service's listening processes, once the transaction commits."""
    db.execute("SELECT pg_notify(current_schema() || '_' || %s, %s)", (channel, payload))


def wake(db: Db, timer: str) -> None:
    """Makes the workers run the named timer as soon as the transaction commits."""
    notify(db, "wake", timer)


def changed(db: Db, topic: str, *codes: str) -> None:
    """Makes the streams of those views send what has changed, once the transaction commits."""
    db.execute(
        "SELECT pg_notify(current_schema() || '_changed_' || %s, code) FROM unnest(%s::text[]) AS code",
        (topic, list(codes)),
    )
