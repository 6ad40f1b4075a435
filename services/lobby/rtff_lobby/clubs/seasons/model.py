"""A season, and the results from which all else about it follows."""

from datetime import datetime
from typing import Literal, NamedTuple

Ranking = Literal["points", "wins"]


class Season(NamedTuple):
    number: int
    title: str
    ranked_by: Ranking
    best_rounds: int | None
    started_at: datetime
    ended_at: datetime | None


class Result(NamedTuple):
    total: float
    place: int
    """On the whole round's board."""

    @property
    def won(self) -> bool:
        return self.place == 1


class FinishedRound(NamedTuple):
    id: str
    title: str
    results: dict[str, Result]
    """By manager."""
