"""What managers do to a game. With the match and the seed, these are all that a game needs stored."""

import msgspec

from rtff_shared.match_log import Seconds


class _Command(msgspec.Struct, frozen=True, kw_only=True, tag_field="type", omit_defaults=True):
    after: int
    """The match position that it follows."""
    at: Seconds


class Lock(_Command, frozen=True, kw_only=True, tag="lock"):
    squads: dict[str, tuple[str, ...]]


class Play(_Command, frozen=True, kw_only=True, tag="play"):
    manager: str
    card: str
    footballer: str | None = None
    call: str | None = None
    effect: str | None = None
    """What a CHAOS CARD drew. Only a game without a seed believes it."""


class Sub(_Command, frozen=True, kw_only=True, tag="sub"):
    manager: str
    off: str
    on: str


Command = Lock | Play | Sub
