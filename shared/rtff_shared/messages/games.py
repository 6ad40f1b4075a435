"""The life of a room, and of its games on real matches."""

from typing import Any

import msgspec

from rtff_shared.messages import Message

DEFAULT_KIND = "rtff"
"""The game of a message that was sent before messages named theirs."""


class Manager(msgspec.Struct, frozen=True):
    id: str
    name: str
    bot: bool = False


class Wishes(msgspec.Struct, frozen=True):
    """A manager's queue, as set before the draft. It may name footballers who are not starters."""

    footballers: tuple[str, ...] = ()
    autopick: bool = False


class InRound(msgspec.Struct, frozen=True):
    """The room is one of the tables of a club's round."""

    id: str
    tables: int
    locks_at_kick_off: bool = False
    """The kick-off finishes any draft that is open, and every table scores from the same moment."""
    after_kick_off: bool = False
    """The round has begun late, so that moment is its start."""
    wishes: dict[str, Wishes] = msgspec.field(default_factory=dict)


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
    kind: str = DEFAULT_KIND
    rules_version: int = 1
    house_rules: dict[str, Any] = msgspec.field(default_factory=dict)
    """As the host gave them. Lobby has checked them against the game's description."""
    options: dict[str, Any] = msgspec.field(default_factory=dict)
    round: InRound | None = None


class MatchesChosen(Message, frozen=True):
    """The live providers' matches that a room now has, which a free plan spends its requests on.

    A round names its match of any source, so that one which waits for it is not given up.
    """

    recipients = ("feed",)

    room: str
    match_ids: tuple[str, ...]
    chosen_at: float
    """Unix seconds. The latest stands."""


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
    kind: str = DEFAULT_KIND
    tables: int = 1
    """A replay waits for this many drafts."""


TOTALS_TOPIC = "scoring.totals"


class TableTotals(msgspec.Struct, frozen=True):
    """A list of these is a signal to the lobby: it is never stored, and the next makes up for a lost one."""

    round: str
    code: str
    seq: int
    totals: dict[str, float]


class Result(msgspec.Struct, frozen=True):
    manager: str
    total: float
    place: int
    tie_break: float = msgspec.field(name="best_footballer")
    """The higher wins a level fixture that needs a winner."""


class GameFinished(Message, frozen=True):
    recipients = ("lobby",)

    code: str
    room: str
    results: tuple[Result, ...]
    """Empty when there is no result: the match was abandoned, or ended before the draft did."""
    reopenings: int = 0
    """How many times the game had been reopened. The result with the most stands."""


class GameReopened(Message, frozen=True):
    """Its match goes on after full time, and a `GameFinished` with the same `reopenings` will follow."""

    recipients = ("lobby",)

    code: str
    room: str
    reopenings: int
