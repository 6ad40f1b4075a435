"""What streams processes and workers tell each other. Any of it may be lost, and both sides recover."""

import zlib

import msgspec

from rtff_shared.streams.updates import Update

SHARDS = 64
WATCH_TOPIC = "scoring.watch"
# As 0.1.0 spells it, so that old and new processes hear each other.
WHO_WATCHES_TOPIC = "scoring.roll-call"
RENEWAL_SECONDS = 10
LEASE_SECONDS = 3.5 * RENEWAL_SECONDS
MATCH_MEMBERS = ("at", "match", "footballers", "moments")
"""The members of a view that events change for all of a match's games alike."""


def shard_of(code: str) -> int:
    return zlib.crc32(code.encode()) % SHARDS


class Interest(msgspec.Struct, array_like=True, gc=False):
    code: str
    viewers: tuple[str, ...]
    """The manager behind each open stream, or "" for an onlooker. Empty when the last has gone."""
    since: int
    compact_only: bool = False


class Watch(msgspec.Struct, array_like=True):
    """From a streams process to every worker."""

    topic: str
    interests: list[Interest]
    renewal: bool


class WhoWatches(msgspec.Struct, array_like=True):
    """From a worker that has taken over shards, to every streams process."""

    shards: frozenset[int]


class Updates(msgspec.Struct, array_like=True):
    """From a worker to one streams process, for games of one match."""

    edition: int
    accepted_at: float
    shared: bytes
    games: list[Update]


encode = msgspec.msgpack.Encoder().encode
decode_watch = msgspec.msgpack.Decoder(Watch).decode
decode_who_watches = msgspec.msgpack.Decoder(WhoWatches).decode
decode_updates = msgspec.msgpack.Decoder(Updates).decode
