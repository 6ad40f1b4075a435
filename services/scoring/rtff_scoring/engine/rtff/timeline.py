"""What a match keeps of each position, so that any game can catch up from any of them."""

from bisect import bisect_right
from typing import Literal

import msgspec

from rtff_shared.match_log import Seconds

from .clock import NEVER, display_minute
from .news import EffectFactor

Phase = Literal["scheduled", "playing", "interval", "suspended", "finished", "abandoned"]


class Pitch(msgspec.Struct, frozen=True, kw_only=True):
    """Who is playing, and how far the match has come. Shared by every position until it changes."""

    version: int = 0
    on: frozenset[str]
    line_up: tuple[str, ...] = ()
    """The same footballers, in the order of the sheet."""
    fills: dict[str, str]
    """For everybody who has had a place in the team, who has it now."""
    phase: Phase = "scheduled"
    period: int = 0
    period_started_at: Seconds = 0
    hour_at: Seconds = NEVER
    over: bool = False
    reopenings: int = 0

    def minute(self, at: Seconds) -> str:
        return display_minute(self.period, at - self.period_started_at) if self.period else "0"


class ScoredAction(msgspec.Struct, eq=False, gc=False):
    """An action as the rules score it, match effects included: the same in every game."""

    number: int
    position: int
    at: Seconds
    minute: str
    event: str
    footballer: str
    action: str
    worth: int
    effects: tuple[EffectFactor, ...]
    factor: float
    """The product of the effects, before the cap."""
    points: float
    """What it pays a holder when no card is involved."""
    retracted: float = NEVER
    """The position at which its points were taken back."""


class Step(msgspec.Struct, gc=False):
    """What one event means to a game."""

    position: int
    at: Seconds
    event: str
    actions: tuple[ScoredAction, ...] = ()
    unskippable: bool = False
    """One of the following is set, so that a game cannot skip this step."""
    reaches_hour: bool = False
    retracts: ScoredAction | None = None
    chalked_off: bool = False
    replaces: tuple[str, str] | None = None
    undoes: str | None = None
    """The id of the substitution that `replaces` takes back."""
    unpays: tuple[ScoredAction, ...] = ()
    """The actions whose lines it reverses."""
    sends_off: str | None = None
    ends: bool = False
    reopens: bool = False


class ActionHistory:
    """Scored actions in order, with the running sum of their points. Retracted ones stay in."""

    __slots__ = ("actions", "positions", "sums")

    def __init__(self) -> None:
        self.actions: list[ScoredAction] = []
        self.positions: list[int] = []
        self.sums = [0.0]

    def add(self, scored: ScoredAction) -> None:
        self.actions.append(scored)
        self.sums.append(self.sums[-1] + scored.points)
        self.positions.append(scored.position)

    def count_at(self, position: int) -> int:
        return bisect_right(self.positions, position)

    def sum_at(self, position: int) -> float:
        return self.sums[bisect_right(self.positions, position)]

    def between(self, after: int, upto: int) -> list[ScoredAction]:
        return self.actions[bisect_right(self.positions, after) : bisect_right(self.positions, upto)]
