"""A season's table and head-to-head records, as pure functions of its rounds, oldest first."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from rtff_lobby.clubs.seasons.model import FinishedRound, Ranking, Result

FORM_ROUNDS = 5


@dataclass
class Standing:
    """`wins` and `total` are of the `counted` rounds. `form` has None for a round that was missed."""

    manager: str
    played: int
    counted: int
    wins: int
    total: float
    best: float
    form: list[int | None]
    place: int = 0


@dataclass
class Meetings:
    won: int = 0
    drawn: int = 0
    lost: int = 0


def table(rounds: Sequence[FinishedRound], ranked_by: Ranking, best_rounds: int | None) -> list[Standing]:
    """Best first. Managers who are level share a place."""
    results: defaultdict[str, list[Result]] = defaultdict(list)
    for each in rounds:
        for manager, result in each.results.items():
            results[manager].append(result)

    def worth(result: Result) -> tuple[float, float]:
        return (result.won, result.total) if ranked_by == "wins" else (result.total, result.won)

    def merit(row: Standing) -> tuple[int, float]:
        return row.wins if ranked_by == "wins" else 0, row.total

    rows = []
    for manager, played in sorted(results.items()):
        counted = sorted(played, key=worth, reverse=True)[:best_rounds] if best_rounds else played
        latest = [each.results.get(manager) for each in rounds[-FORM_ROUNDS:]]
        rows.append(
            Standing(
                manager,
                played=len(played),
                counted=len(counted),
                wins=sum(each.won for each in counted),
                total=sum(each.total for each in counted),
                best=max(each.total for each in played),
                form=[each.place if each else None for each in latest],
            )
        )
    rows.sort(key=lambda row: (merit(row), row.wins), reverse=True)
    places: dict[tuple[int, float], int] = {}
    for position, row in enumerate(rows, 1):
        row.place = places.setdefault(merit(row), position)
    return rows


def head_to_head(rounds: Sequence[FinishedRound], manager: str) -> dict[str, Meetings]:
    """By opponent: who stood higher on the board, in the rounds that both played, at whatever table."""
    records: defaultdict[str, Meetings] = defaultdict(Meetings)
    for each in rounds:
        if (mine := each.results.get(manager)) is None:
            continue
        for opponent, theirs in each.results.items():
            if opponent != manager:
                record = records[opponent]
                record.won += mine.place < theirs.place
                record.drawn += mine.place == theirs.place
                record.lost += mine.place > theirs.place
    return dict(records)
