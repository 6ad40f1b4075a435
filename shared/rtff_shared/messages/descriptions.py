"""What scoring tells the lobby and the draft about each game. They know nothing else of any game."""

from collections.abc import Mapping
from typing import Any, Literal

import msgspec

from rtff_shared.match_log import Position
from rtff_shared.messages import Message

Format = Literal["single", "head_to_head", "round_robin", "knockout"]
TableOrder = Literal["difference", "scored", "head_to_head"]


class _Setting(msgspec.Struct, frozen=True, tag=True, omit_defaults=True, kw_only=True):
    text: str = ""
    """For the API's documentation."""
    default: Any = None
    """What an option is until the host sets it. A house rule has none: left out, the ruleset decides."""


class Switch(_Setting, frozen=True):
    """True or false."""


class Number(_Setting, frozen=True):
    least: float
    most: float


class WholeNumber(_Setting, frozen=True):
    least: int
    most: int


class OneOf(_Setting, frozen=True):
    choices: tuple[str, ...]


class SomeOf(_Setting, frozen=True):
    choices: tuple[str, ...]


class NumbersByName(_Setting, frozen=True):
    """A whole number for any of these names."""

    names: tuple[str, ...]
    least: int
    most: int


Setting = Switch | Number | WholeNumber | OneOf | SomeOf | NumbersByName


class Preferences(msgspec.Struct, frozen=True):
    """An automatic pick goes by rating, but leaves until last a position of which a squad has enough."""

    enough_for_the_clock: dict[Position, int]
    enough_for_a_bot: dict[Position, int]


class OnRealMatch(msgspec.Struct, frozen=True, tag=True):
    """Each game follows a real match, has a draft of its starters, and settles a whole round."""

    footballers: int
    """How many there are to draft, which limits the seats."""
    rounds: int
    order: Literal["snake", "straight"]
    """A snake turns back after each round."""
    rounds_rule: str | None = None
    """The house rule that replaces `rounds`."""

    def rounds_under(self, house_rules: Mapping[str, Any]) -> int:
        return int(house_rules.get(self.rounds_rule or "", self.rounds))


class AtTable(msgspec.Struct, frozen=True, tag=True):
    """Scoring deals one draft for the room, with its order. Each fixture is then a game of its own."""

    break_option: str | None = None
    """The option that gives the seconds between a result and the fixtures that waited for it."""
    no_draws_option: str | None = None
    """The option that sends even a round robin's draws to the tie-break."""


class League(msgspec.Struct, frozen=True, kw_only=True):
    """The points in a table, and its order."""

    win: int
    draw: int
    loss: int = 0
    after_tie_break: tuple[int, int] | None = None
    """For the winner and the loser of a round robin's fixture that went to the tie-break."""
    then_by: tuple[TableOrder, ...] = ()
    """What parts those who are level on points. After these they share the place."""


class TieBreak(msgspec.Struct, frozen=True):
    """On a real match the higher tie-break score wins, then lots. At a table the game names its winner."""

    name: str
    """A fixture's `decided_by`."""
    words: str
    """What follows the tie-break's score in the room's news."""


class GameDescription(msgspec.Struct, frozen=True, kw_only=True):
    """One version of one game's rules."""

    kind: str
    """A room's `kind`."""
    game_kind: str
    """The `kind` of each of the room's `games`."""
    title: str
    rules_version: int
    is_default: bool = False
    """Whether a room that names no `kind` plays this."""
    seats: int
    formats: tuple[Format, ...]
    default_format: Format
    played: OnRealMatch | AtTable
    options: dict[str, Setting] = msgspec.field(default_factory=dict)
    house_rules: dict[str, Setting] = msgspec.field(default_factory=dict)
    preferences: Preferences
    league: League
    tie_break: TieBreak

    def __post_init__(self) -> None:
        if isinstance(self.played, AtTable) and "single" in self.formats:
            raise ValueError(f"{self.title} is played in fixtures, which only a competition has")

    def seats_under(self, house_rules: Mapping[str, Any]) -> int:
        if isinstance(self.played, AtTable):
            return self.seats
        return min(self.seats, self.played.footballers // self.played.rounds_under(house_rules))


class GamesDescribed(Message, frozen=True):
    """Every version of every game. The latest `described_at` stands."""

    recipients = ("lobby", "draft")

    descriptions: tuple[GameDescription, ...]
    described_at: float
    """Unix seconds."""
