"""The bytes of an event."""

from collections.abc import Mapping
from typing import Any

import msgspec

from rtff_shared.clock import iso, now

KEEP_ALIVE = b": keep-alive\n\n"
COMPACT_KEEP_ALIVE = b":\n\n"
NO_NEWS = b"[]"
_STATE = b"retry: 1000\nid: %d\nevent: state\ndata: %b\n\n"
_UPDATE = b'id: %d\nevent: update\ndata: {"server_time":"%b","seq":%d%b,"news":%b}\n\n'
_encode = msgspec.json.Encoder().encode


def server_time() -> bytes:
    return iso(now()).encode()


def with_server_time(body: bytes) -> bytes:
    """Adds `server_time` to an encoded object that has at least one member."""
    return b'{"server_time":"%b",%b' % (server_time(), body[1:])


def members(parts: Mapping[str, object]) -> bytes:
    """Some members of an update. Each begins with a comma, so that those made apart can be joined."""
    return b"," + _encode(parts)[1:-1] if parts else b""


def read_members(encoded: bytes) -> dict[str, Any]:
    parts: dict[str, Any] = msgspec.json.decode(b"{%b}" % encoded[1:])
    return parts


def state_frame(seq: int, view: Mapping[str, object]) -> bytes:
    return _STATE % (seq, with_server_time(_encode(view)))


def update_frame(seq: int, sent_at: bytes, changed_members: bytes, news: bytes) -> bytes:
    return _UPDATE % (seq, sent_at, seq, changed_members, news)


def item(value: object) -> bytes:
    """A further item of a compact event."""
    return b"," + _encode(value)


def item_if_any(change: Mapping[str, object]) -> bytes:
    return item(change) if change else b""


def compact_frame(seq: int, items: bytes) -> bytes:
    return b"id:%d\ndata:[%b]\n\n" % (seq, items)


def closed_frame(problem: object) -> bytes:
    return b"event: closed\ndata: %b\n\n" % _encode(problem)
