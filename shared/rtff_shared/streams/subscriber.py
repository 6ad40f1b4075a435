"""One open stream. Writing to it never blocks, so one slow phone holds up nobody."""

import os
import socket
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any

import gevent
from gevent.socket import wait_write
from prometheus_client import Counter

from rtff_shared.streams.updates import Screen
from rtff_shared.tokens import Caller

MAX_BACKLOG_BYTES = 512 * 1024
MAX_STALL_SECONDS = 30
_READABLE = 1
DROPPED = Counter("rtff_streams_dropped", "Streams ended because their reader did not keep up")


class Subscriber:
    __slots__ = (
        "_backlog",
        "_chunked",
        "_drainer",
        "_fd",
        "_on_end",
        "_watcher",
        "behind",
        "caller",
        "edition",
        "is_compact",
        "is_open",
        "private",
        "screen",
        "seq",
        "shown",
    )

    def __init__(self, caller: Caller, chunked: bool, is_compact: bool = False) -> None:
        self.caller = caller
        self.seq = 0
        self.shown: Mapping[str, Any] = {}
        """What the reader has, so that an update need carry only what differs."""
        self.edition: int | None = None
        """Of the view that it was last sent whole. None if no relay will bring it anything."""
        self.private = b""
        """The private members that it has, which a relay may repeat."""
        self.is_compact = is_compact
        self.screen: Screen | None = None
        """Takes the place of `shown` on a compact stream."""
        self.is_open = False
        """False until the server has sent the headers and the first event, and again at the end."""
        self.behind = False
        """Something has changed that it has not been sent."""
        self._fd = -1
        self._watcher: Any = None
        self._on_end: Callable[[], None]
        self._chunked = chunked
        self._backlog = b""
        self._drainer: gevent.Greenlet[..., None] | None = None

    def take_over(self, connection: socket.socket, on_end: Callable[[], None]) -> None:
        """Keeps the connection open by itself, so that the request and its greenlet can go."""
        self._fd, self._on_end, self.is_open = os.dup(connection.fileno()), on_end, True
        self._watcher = gevent.get_hub().loop.io(self._fd, _READABLE)
        # A reader sends nothing more, so whatever comes is its hanging up.
        self._watcher.start(self.end)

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

    def end(self) -> None:
        if not self.is_open:
            return
        self.is_open = False
        self._watcher.close()
        # With part of an event unsent, the reply must not finish as if it were whole.
        if self._chunked and not self._backlog:
            with suppress(OSError):
                os.write(self._fd, b"0\r\n\r\n")
        # Later, since whoever found the reader gone may be in the middle of a list of readers.
        gevent.spawn(self._close)

    def _close(self) -> None:
        if self._drainer is not None:
            self._drainer.kill()
        os.close(self._fd)
        self._on_end()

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
