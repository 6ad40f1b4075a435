"""Ends the waits on a database that has gone silent: a frozen server closes no connection."""

import os
import socket
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import psycopg

from rtff_shared.logs import log

_SUSPICIOUS_SECONDS = 0.5


class Watchdog:
    """A slow query is left alone: the server must also ignore a new connection, and everybody else."""

    def __init__(self, try_connecting: Callable[[], None], on_silence: Callable[[], None]) -> None:
        self._try_connecting = try_connecting
        self._on_silence = on_silence
        self._lent: dict[psycopg.Connection[Any], float] = {}
        self._answered_at = 0.0
        self._stopped = threading.Event()
        threading.Thread(target=self._watch, name="watchdog", daemon=True).start()

    def lent(self, db: psycopg.Connection[Any]) -> None:
        self._lent[db] = time.monotonic()

    def returned(self, db: psycopg.Connection[Any]) -> None:
        self._lent.pop(db, None)
        if not db.closed:
            self._answered_at = time.monotonic()

    def stop(self) -> None:
        self._stopped.set()

    def _watch(self) -> None:
        while not self._stopped.wait(_SUSPICIOUS_SECONDS):
            suspects = self._waiting_since(time.monotonic() - _SUSPICIOUS_SECONDS)
            if suspects and self._is_silent() and suspects & self._waiting_since(time.monotonic()):
                log.warning("database_silent", connections_cut=len(self._lent))
                self._on_silence()
                for db in list(self._lent):
                    _cut(db)

    def _waiting_since(self, moment: float) -> set[tuple[psycopg.Connection[Any], float]]:
        if self._answered_at > moment:
            return set()
        active = psycopg.pq.TransactionStatus.ACTIVE
        loans = self._lent.copy().items()
        return {(db, at) for db, at in loans if at < moment and db.pgconn.transaction_status == active}

    def _is_silent(self) -> bool:
        began = time.monotonic()
        try:
            self._try_connecting()
        except psycopg.errors.ConnectionTimeout:
            return self._answered_at < began
        except psycopg.OperationalError:
            # A refusal is an answer.
            pass
        return False


def _cut(db: psycopg.Connection[Any]) -> None:
    """Whoever waits on it wakes to an error. Closing it from here would free what they are using."""
    with suppress(psycopg.OperationalError, OSError), socket.socket(fileno=os.dup(db.pgconn.socket)) as end:
        end.shutdown(socket.SHUT_RDWR)
