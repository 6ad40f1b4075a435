"""About a guest's tokens, and about all that is held of them. None of these names anybody but an export."""

import time

import msgspec

from rtff_shared.messages import Message, ServiceName


class Revocation(msgspec.Struct, frozen=True):
    """Ends the tokens that were issued for one subject before a moment."""

    subject: str
    """A guest's id, the code of a spectator's room, or `OPERATORS_SUBJECT`."""
    device: str = ""
    """If given, only this device's."""
    spared: str = ""
    """If given, not this device's."""
    issued_before: float = msgspec.field(default_factory=time.time)


class TokensRevoked(Message, frozen=True):
    recipients = ("draft", "scoring", "feed")

    revocation: Revocation
    expires_at: float
    """Unix seconds. By then those tokens have run out anyway."""


class GuestDeleted(Message, frozen=True):
    recipients = ("lobby", "draft", "scoring", "feed")

    guest: str


class ExportRequested(Message, frozen=True):
    recipients = ("draft", "scoring", "feed")

    export: str
    guest: str


class ExportPrepared(Message, frozen=True):
    recipients = ("lobby",)

    export: str
    guest: str
    service: ServiceName
    piece: int
    pieces: int
    data: bytes
    """Joined in order, the pieces are JSON under zlib. The broker limits the size of a message."""
