"""What is stored for a game: its commands, and on a delayed feed the wait before each is placed."""

import msgspec

from rtff_scoring.engine.rtff import Command


class StoredEntry(msgspec.Struct, frozen=True, omit_defaults=True):
    command: Command
    made_at: float
    """Unix seconds."""
    pending: bool = False
    """The command has no place in the log yet: its `after` and `at` only say when it was accepted."""
    places: int = 0
    """The number of the pending entry that this one settles."""


decode_entry = msgspec.json.Decoder(StoredEntry).decode


def encode_entry(entry: StoredEntry) -> str:
    return msgspec.json.encode(entry).decode()
