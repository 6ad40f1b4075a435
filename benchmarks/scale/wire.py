"""Thousands of sockets on one epoll loop. It shares the server's cores, so it only notes what came when."""

import gc
import os
import re
import select
import socket
from collections import Counter, deque
from collections.abc import Callable, Iterable, Mapping
from time import perf_counter
from typing import Self

import msgspec

Arrivals = list[tuple[float, bytes]]
UPGRADE_TO_WEBSOCKET = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "AAAAAAAAAAAAAAAAAAAAAA==",
}
_LENGTH = re.compile(rb"(?i)content-length: (\d+)")


def http_request(
    path: str, token: str = "", body: object = None, headers: Mapping[str, str] | None = None
) -> bytes:
    sent = {"Host": "localhost", **({"Authorization": f"Bearer {token}"} if token else {}), **(headers or {})}
    payload = b"" if body is None else msgspec.json.encode(body)
    if payload:
        sent |= {"Content-Type": "application/json", "Content-Length": str(len(payload))}
    lines = [f"{'POST' if payload else 'GET'} {path} HTTP/1.1", *(f"{k}: {v}" for k, v in sent.items())]
    return "\r\n".join([*lines, "", ""]).encode() + payload


def websocket_frame(text: bytes) -> bytes:
    """A client's text frame. A mask of zeros leaves the text as it is."""
    length = bytes([0x80 | len(text)]) if len(text) < 126 else b"\xfe" + len(text).to_bytes(2)
    return b"\x81" + length + bytes(4) + text


class Wire:
    def __init__(self, own_address: str = "") -> None:
        """Each loopback address has ports for about 28,000 connections."""
        self._source = (own_address, 0) if own_address else None
        self.arrivals: dict[int, Arrivals] = {}
        self._poll = select.epoll()
        self._replies: dict[int, Callable[[], None]] = {}

    def __enter__(self) -> Self:
        gc.disable()
        return self

    def __exit__(self, *_: object) -> None:
        self.hang_up(list(self.arrivals))
        self._poll.close()
        gc.enable()

    def dial(self, port: int, request: bytes = b"", on_data: Callable[[], None] | None = None) -> int:
        connection = socket.create_connection(("127.0.0.1", port), timeout=30, source_address=self._source)
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        connection.sendall(request)
        connection.setblocking(False)
        fd = connection.detach()
        self.arrivals[fd] = []
        self._poll.register(fd, select.EPOLLIN)
        if on_data:
            self._replies[fd] = on_data
        return fd

    def hang_up(self, fds: Iterable[int]) -> None:
        for fd in fds:
            del self.arrivals[fd]
            self._replies.pop(fd, None)
            os.close(fd)

    def run_for(self, seconds: float) -> None:
        self.run_to(perf_counter() + seconds)

    def run_to(self, deadline: float) -> None:
        while (left := deadline - perf_counter()) > 0:
            self._turn(left)

    def run_until(self, done: Callable[[], bool], what: str, seconds: float = 120, pause: float = 0) -> None:
        """With a `pause`, `done` is costly and is asked only that often."""
        deadline = perf_counter() + seconds
        while not done():
            if perf_counter() > deadline:
                raise TimeoutError(f"gave up waiting for {what}")
            if pause:
                self.run_for(pause)
            else:
                self._turn(0.05)

    def run_until_all_have(self, fds: Iterable[int], mark: bytes, what: str) -> None:
        waiting = set(fds)

        def all_have() -> bool:
            waiting.difference_update([fd for fd in waiting if any(mark in d for _, d in self.arrivals[fd])])
            return not waiting

        self.run_until(all_have, what, pause=0.1)

    def _turn(self, timeout: float) -> None:
        arrivals, replies, read = self.arrivals, self._replies, os.read
        ready = self._poll.poll(timeout, 1024)
        for fd, _ in ready:
            if not (data := read(fd, 65536)):
                self._poll.unregister(fd)
            arrivals[fd].append((perf_counter(), data))
            if fd in replies:
                replies[fd]()


class Callers:
    """A fixed number of keep-alive connections, each with one request in flight at most."""

    def __init__(self, wire: Wire, port: int, connections: int) -> None:
        self.statuses: Counter[int] = Counter()
        self.seconds: list[float] = []
        """For each request, from when it was wanted until its whole reply."""
        self.unanswered = 0
        self._wire = wire
        self._queue: deque[tuple[float, bytes]] = deque()
        self._began: dict[int, float] = {}
        # Used in turn, because nginx closes a connection that sends no request.
        self._idle = deque(self._dial(port) for _ in range(connections))

    def send(self, request: bytes) -> None:
        self._queue.append((perf_counter(), request))
        self.unanswered += 1
        if self._idle:
            self._send_next(self._idle.popleft())

    def finish(self) -> None:
        self._wire.run_until(lambda: not self.unanswered, "replies")

    def _dial(self, port: int) -> int:
        fd: int = self._wire.dial(port, on_data=lambda: self._read(fd))
        return fd

    def _send_next(self, fd: int) -> None:
        self._began[fd], request = self._queue.popleft()
        os.write(fd, request)

    def _read(self, fd: int) -> None:
        arrivals = self._wire.arrivals[fd]
        reply = b"".join([data for _, data in arrivals])
        head, blank, body = reply.partition(b"\r\n\r\n")
        if not blank or ((length := _LENGTH.search(head)) and len(body) < int(length[1])):
            return
        self.statuses[int(head[9:12])] += 1
        self.seconds.append(arrivals[-1][0] - self._began[fd])
        self.unanswered -= 1
        arrivals.clear()
        if self._queue:
            self._send_next(fd)
        else:
            self._idle.append(fd)
