"""The life of a room and its RTFF games."""

from typing import Any

import msgspec

from rtff_shared.messages import Message


class Manager(msgspec.Struct, frozen=True):
    id: str
    name: str
    bot: bool = False


class GameOpened(Message, frozen=True):
    """The host has started a room, or its competition has reached its next match: the draft begins."""

    recipients = ("draft", "scoring", "feed")

    code: str
    room: str
    match_id: str
    managers: tuple[Manager, ...]
    members: tuple[str, ...]
    """Everybody in the room, who may all watch; in a knockout, more than the managers."""
    host: str
    pick_seconds: int
    kind: str = "rtff"
    """Which game. The default is that of the messages that were sent without it."""
    rules_version: int = 1
    house_rules: dict[str, Any] = msgspec.field(default_factory=dict)
    """As the host gave them. Lobby has checked them against the game's description."""


class HostChanged(Message, frozen=True):
    recipients = ("draft",)

    room: str
    host: str
    version: int


class DraftLocked(Message, frozen=True):
    recipients = ("scoring", "feed", "lobby")

    code: str
    match_id: str
    squads: dict[str, tuple[str, ...]]
    locked_at: float
    """Unix seconds."""


class Result(msgspec.Struct, frozen=True):
    manager: str
    total: float
    place: int
    best_footballer: float
    """The most that any one footballer earned this manager, which settles a knockout tie."""


class GameFinished(Message, frozen=True):
    recipients = ("lobby",)

    code: str
    room: str
    results: tuple[Result, ...]
    """Empty when there is no result: the match was abandoned, or ended before the draft did."""
