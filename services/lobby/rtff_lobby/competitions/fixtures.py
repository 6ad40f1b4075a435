"""What every format is made of."""

import hashlib
from collections.abc import Callable, Iterable
from dataclasses import dataclass

LOBBY_DECIDERS = ("score", "draw_of_lots")
"""What can decide a fixture, besides the game's own tie-break."""


@dataclass(frozen=True, slots=True)
class Outcome:
    score: tuple[float, float]
    winner: str | None
    decided_by: str = "score"
    tie_break_score: tuple[float, float] | None = None
    """Of a tie-break that was played."""


@dataclass(frozen=True, slots=True)
class Fixture:
    round: int
    slot: int
    home: str | None
    away: str | None
    outcome: Outcome | None = None
    bye: bool = False
    needed: bool = True
    """False for the matches left over once a head to head is decided."""

    @property
    def sides(self) -> list[str]:
        """Those that are known."""
        return [side for side in (self.home, self.away) if side]

    @property
    def is_settled(self) -> bool:
        return self.outcome is not None or self.bye or not self.needed

    @property
    def winner(self) -> str | None:
        return self.outcome.winner if self.outcome else None


Judge = Callable[[int, int, str, str], Outcome | None]
"""(round, slot, home, away) gives how that fixture ended, or None until it has."""


@dataclass(frozen=True, slots=True)
class Round:
    name: str
    fixtures: list[Fixture]


@dataclass(frozen=True, slots=True)
class Row:
    manager: str
    place: int
    played: int
    won: int
    drawn: int
    lost: int
    scored: float
    conceded: float
    difference: float
    points: int


@dataclass(frozen=True, slots=True)
class Competition:
    rounds: list[Round]
    table: list[Row] | None
    champions: list[str]
    """Empty until it is over. Several only when a round robin ends level on everything."""

    def playable(self) -> list[Fixture]:
        """The unsettled fixtures whose two managers are known, and have nothing earlier still to play."""
        busy: set[str | None] = {None}
        found = []
        for fixture in (fixture for each in self.rounds for fixture in each.fixtures):
            if not fixture.is_settled:
                if busy.isdisjoint((fixture.home, fixture.away)):
                    found.append(fixture)
                busy.update((fixture.home, fixture.away))
        return found


def draw_lots(seed: str, purpose: str, managers: Iterable[str]) -> list[str]:
    """A fair order that anybody can check once the seed is known."""
    return sorted(managers, key=lambda each: hashlib.sha256(f"{seed}/{purpose}/{each}".encode()).digest())
