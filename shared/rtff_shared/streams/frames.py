"""The bytes of an event."""

from rtff_shared.clock import iso, now

KEEP_ALIVE = b": keep-alive\n\n"


def with_server_time(body: bytes) -> bytes:
    """Adds `server_time` to an encoded object that has at least one member."""
    return b'{"server_time":"%b",%b' % (iso(now()).encode(), body[1:])


def frame(event: bytes, seq: int, body: bytes) -> bytes:
    return b"id: %d\nevent: %b\ndata: %b\n\n" % (seq, event, with_server_time(body))


def last_frame(problem: bytes) -> bytes:
    return b"event: closed\ndata: %b\n\n" % problem
