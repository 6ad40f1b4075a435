"""One open stream. Writing to it never blocks, so one slow phone holds up nobody."""

import os
import socket
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import gevent
from gevent.socket import wait_read, wait_write
from prometheus_client import Counter

from rtff_shared.tokens import Caller

MAX_BACKLOG_BYTES = 512 * 1024
MAX_STALL_SECONDS = 30
DROPPED = Counter("rtff_streams_dropped", "Streams ended because their reader did not keep up")


class Subscriber:
    __slots__ = (
        "_backlog",
        "_chunked",
        "_drainer",
        "_fd",
        "_socket",
        "behind",
        "caller",
        "edition",
        "is_open",
        "private_hash",
        "seq",
        "shown",
    )

    def __init__(self, caller: Caller, connection: socket.socket, chunked: bool) -> None:
        self.caller = caller
        self.seq = 0
        self.shown: Mapping[str, Any] = {}
        """What the reader has, so that an update need carry only what differs."""
        self.edition: int | None = None
        """Of the view that it was last sent whole. None if no relay will bring it anything."""
        self.private_hash = 0
        """Of the private members that it has, which a relay may repeat."""
        self.is_open = False
        """False until the server has sent the headers and the first event, and again at the end."""
        self.behind = False
        """Something has changed that it has not been sent."""
        self._socket = connection
        self._fd = connection.fileno()
        self._chunked = chunked
        self._backlog = b""
        self._drainer: gevent.Greenlet[..., None] | None = None

    def send(self, data: bytes) -> None:
        if not self.is_open:
            return
        if self._chunked:
            data = b"%x\r\n%b\r\n" % (len(data), data)
        if self._backlog:
            self._backlog += data
            if len(self._backlog) > MAX_BACKLOG_BYTES:
                self._drop()
            return
        try:
            written = os.write(self._fd, data)
        except BlockingIOError:
            written = 0
        except OSError:
            self.end()
            return
        if written < len(data):
            self._backlog = data[written:]
            self._drainer = gevent.spawn(self._drain)

    def hold(self) -> None:
        """Returns when the reader has gone, or `end` was called. The server then closes the socket."""
        try:
            wait_read(self._fd)
        finally:
            self.end()
            if self._drainer is not None:
                self._drainer.kill()

    def end(self) -> None:
        if self.is_open:
            self.is_open = False
            # With part of an event unsent, the server must not finish the reply as if it were whole.
            with suppress(OSError):
                self._socket.shutdown(socket.SHUT_RDWR if self._backlog else socket.SHUT_RD)

    def _drop(self) -> None:
        DROPPED.inc()
        self.end()

    def _drain(self) -> None:
        while self._backlog and self.is_open:
            try:
                wait_write(self._fd, timeout=MAX_STALL_SECONDS)
                self._backlog = self._backlog[os.write(self._fd, self._backlog) :]
            except BlockingIOError:
                continue
            except TimeoutError:
                self._drop()
            except OSError:
                self.end()
