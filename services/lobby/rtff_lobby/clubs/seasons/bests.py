"""A season's bests, as a pure function of its rounds, oldest first."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from rtff_lobby.clubs.seasons.model import FinishedRound

BestKind = Literal["highest_total", "biggest_win", "winning_run"]


class Best(NamedTuple):
    kind: BestKind
    value: float
    managers: list[str]
    round: FinishedRound
    """For a run, its last."""


def bests(rounds: Sequence[FinishedRound]) -> list[Best]:
    """A mark belongs to whoever set it first: equalling it is not enough."""
    held: dict[BestKind, Best] = {}
    for mark in _marks(rounds):
        if mark.kind not in held or mark.value > held[mark.kind].value:
            held[mark.kind] = mark
    return list(held.values())


def _marks(rounds: Sequence[FinishedRound]) -> Iterator[Best]:
    runs: dict[str, int] = {}
    for each in rounds:
        totals = {manager: result.total for manager, result in each.results.items()}
        yield Best("highest_total", max(totals.values()), _highest(totals), each)

        winners = sorted(manager for manager, result in each.results.items() if result.won)
        rest = [total for manager, total in totals.items() if manager not in winners[:1]]
        if winners and rest and (margin := totals[winners[0]] - max(rest)) > 0:
            yield Best("biggest_win", margin, winners, each)

        runs = {manager: runs.get(manager, 0) + 1 for manager in winners}
        if (longest := max(runs.values(), default=0)) > 1:
            yield Best("winning_run", longest, _highest(runs), each)


def _highest(values: dict[str, float] | dict[str, int]) -> list[str]:
    most = max(values.values())
    return sorted(manager for manager, value in values.items() if value == most)
