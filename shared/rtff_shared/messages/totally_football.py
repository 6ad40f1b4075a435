"""The life of a Totally Football room: the deal, the star draft, and each fixture."""

from typing import Any, Literal

import msgspec

from rtff_shared.messages import Message
from rtff_shared.messages.games import Manager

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


FirstAttack = Literal["coin", "alternate", "host", "guest"]


class MatchOptions(msgspec.Struct, frozen=True):
    traits: bool = True
    window_seconds: float = 5
    move_seconds: float = 30
    bot_seconds: float = 1.5
    """How long a bot seems to think. With 0 it moves at once."""
    first_attack: FirstAttack = "coin"
    """`coin`: the home side if there is one, or else a coin. `alternate`: the side that has been given the
    first attack less often in this room. `host`, `guest`: the host, or the host's rival. Where the last three
    name nobody, it is as `coin`."""
    always_shoot_out: bool = False
    """Penalties after any draw, even where no winner is needed."""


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
