"""The life of a room that plays at a table, as in Totally Football: its deal, star draft and fixtures."""

from typing import Any

import msgspec

from rtff_shared.messages import Message
from rtff_shared.messages.games import InRound, Manager

DEFAULT_KIND = "totally-football"
"""The game of a message that was sent before messages named theirs."""


class TableOpened(Message, frozen=True):
    """The host has started the room. Draft handles this only after `StarsDealt`, so its acknowledgement
    tells lobby that the star draft can be read."""

    recipients = ("scoring", "draft")

    room: str
    managers: tuple[Manager, ...]
    members: tuple[str, ...]
    host: str
    pick_seconds: int
    seed: str
    """The room's, which decides the deal. Lobby shows its hash from the start, and itself only at the end."""
    kind: str = DEFAULT_KIND
    rules_version: int = 1
    """For every fixture of the room."""
    round: InRound | None = None


class DealtCard(msgspec.Struct, frozen=True):
    id: str
    rating: float
    """Higher is better, for automatic picks."""
    keeper: bool
    card: dict[str, Any]
    """Shown to clients as it is."""


class StarBoard(msgspec.Struct, frozen=True):
    stars: tuple[DealtCard, ...]
    """Face down until the board before it is empty."""
    order: tuple[str, ...]
    """Who takes each pick: as many as there are stars."""


class StarsDealt(Message, frozen=True):
    recipients = ("draft",)

    table: TableOpened
    starters: dict[str, tuple[DealtCard, ...]]
    boards: tuple[StarBoard, ...]


class StarsDrafted(Message, frozen=True):
    recipients = ("scoring", "lobby")

    room: str
    stars: dict[str, tuple[str, ...]]
    """Each manager's card ids."""
    kind: str = DEFAULT_KIND


class KickOffAwaited(Message, frozen=True):
    """Sent with the last pick. Scoring acknowledges it once the match with the room's code can be read."""

    recipients = ("scoring",)

    room: str
    kind: str = DEFAULT_KIND


class FixtureOpened(Message, frozen=True):
    recipients = ("scoring",)

    code: str
    room: str
    sides: tuple[str, str]
    home: str | None
    shoot_out: bool
    """Whether a draw goes to penalties."""
    members: tuple[str, ...]
    """All may watch, and those who are managers may opt in as onlookers."""
    options: dict[str, Any] = msgspec.field(default_factory=dict)
    """The room's, by the names in the game's description."""
    label: str = ""
    """Such as "Semi-final 1", for the match's heading."""
    kind: str = DEFAULT_KIND


class FixtureStarted(Message, frozen=True):
    """The match can now be read, so lobby may send people to it."""

    recipients = ("lobby",)

    code: str
    room: str


class FixtureFinished(Message, frozen=True):
    recipients = ("lobby",)

    code: str
    room: str
    goals: dict[str, int]
    shoot_out: dict[str, int] | None
    winner: str | None
    """None for a draw."""
