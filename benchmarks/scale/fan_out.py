"""One update to 10,000 streams of one process: from the POST until the last client has read it.

RTFF's POST is a real action, which passes both services' databases and the broker first. Each peer is
then given the very updates that RTFF sent, to pass on from memory.
"""

import os
from collections.abc import Sequence
from time import perf_counter

import msgspec

from benchmarks.scale.figures import Figures, milliseconds
from benchmarks.scale.ground import open_ground
from benchmarks.scale.peers import programs
from benchmarks.scale.wire import UPGRADE_TO_WEBSOCKET, Callers, Wire, http_request

STREAMS, UPDATES = 10_000, 25
_MARK = b'"server_time"'
# A masked text frame holding "40", which joins the default namespace.
_JOIN = b"\x81\x82\0\0\0\x0040"


def against_peers(scale: float) -> Figures:
    streams = int(STREAMS * scale)
    ours, updates = _rtff(streams)
    with programs.socket_io() as port, Wire() as wire:
        fds = _open(
            wire,
            port,
            http_request("/socket.io/?EIO=4&transport=websocket", headers=UPGRADE_TO_WEBSOCKET),
            streams,
        )
        for fd in fds:
            os.write(fd, _JOIN)
        wire.run_until_all_have(fds, b'40{"sid"', "Socket.IO's clients to join")
        socket_io, _ = _time(wire, fds, port, [http_request("/", body=each) for each in updates])
    with programs.nchan() as port, Wire() as wire:
        fds = _open(wire, port, http_request("/stream", headers={"Accept": "text/event-stream"}), streams)
        nchan, _ = _time(wire, fds, port, [http_request("/publish", body=each) for each in updates])
    return {
        "streams": streams,
        "update_bytes": sum(map(len, updates)) // len(updates),
        "rtff_ms": ours,
        "socket_io_ms": socket_io,
        "nchan_ms": nchan,
        "time_over_socket_io": round(ours["p50"] / socket_io["p50"], 2),
        "time_over_nchan": round(ours["p50"] / nchan["p50"], 2),
    }


def _rtff(streams: int) -> tuple[Figures, list[msgspec.Raw]]:
    with open_ground() as ground, Wire() as wire:
        stand = ground.fill(1, 1, minute=75)
        code = stand.scripts[0].code
        request = http_request(f"/v1/games/{code}/stream", ground.spectator_token(code))
        fds = _open(wire, ground.own_port("scoring-streams"), request, streams)
        pushes = [ground.push(stand, batch) for batch in stand.next_seconds(UPDATES)]
        figures, frames = _time(wire, fds, ground.own_port("feed-api"), pushes)
    return figures, [msgspec.Raw(each.partition(b"data: ")[2].partition(b"\n")[0]) for each in frames]


def _open(wire: Wire, port: int, request: bytes, streams: int) -> list[int]:
    fds: list[int] = []
    while len(fds) < streams:
        wave = [wire.dial(port, request) for _ in range(min(500, streams - len(fds)))]
        wire.run_until_all_have(wave, b"HTTP/1.1", "the streams to open")
        fds += wave
    return fds


def _time(wire: Wire, fds: Sequence[int], port: int, posts: Sequence[bytes]) -> tuple[Figures, list[bytes]]:
    wire.run_for(2)
    publisher = Callers(wire, port, 1)
    took, frames = [], []
    for post in posts:
        for fd in fds:
            wire.arrivals[fd].clear()
        sent = perf_counter()
        publisher.send(post)
        wire.run_for(0.7)
        wire.run_until_all_have(fds, _MARK, "the update")
        came = [next(each for each in wire.arrivals[fd] if _MARK in each[1]) for fd in fds]
        took.append(max(came)[0] - sent)
        frames.append(came[0][1])
    return milliseconds(took), frames
