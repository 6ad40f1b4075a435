"""A finished game is stored as JSON under zlib, so that no later rules or code can change it."""

import zlib

import msgspec

from rtff_shared.problems import ErrorCode

NOT_FINISHED = ErrorCode("not_finished", 409, "The game is not over yet")
_QUICK_COMPRESSION = 3


def pack(part: object) -> bytes:
    return zlib.compress(msgspec.json.encode(part), _QUICK_COMPRESSION)


def unpack(packed: bytes) -> bytes:
    """The part's JSON."""
    return zlib.decompress(packed)
