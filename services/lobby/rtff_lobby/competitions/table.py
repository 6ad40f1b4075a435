"""The league table: points, difference, goals scored, results between those level, then a shared place."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from rtff_lobby.competitions.fixtures import Fixture, Row

POINTS_FOR_A_WIN = 3
POINTS_FOR_A_DRAW = 1


def league_table(managers: Sequence[str], fixtures: Sequence[Fixture]) -> list[Row]:
    rows = sorted((_tally(manager, fixtures) for manager in managers), key=_merit, reverse=True)
    table: list[Row] = []
    for _, group in groupby(rows, _merit):
        level = {row.manager: row for row in group}
        between = [each for each in fixtures if each.home in level and each.away in level]
        merits = {manager: _merit(_tally(manager, between)) for manager in level}
        above = len(table)
        for manager in sorted(level, key=merits.__getitem__, reverse=True):
            better = sum(merit > merits[manager] for merit in merits.values())
            table.append(replace(level[manager], place=above + better + 1))
    return table


def _merit(row: Row) -> tuple[float, float, float]:
    return row.points, row.difference, row.scored


def _tally(manager: str, fixtures: Sequence[Fixture]) -> Row:
    played = won = drawn = 0
    scored = conceded = 0.0
    for fixture in fixtures:
        if fixture.outcome is not None and manager in (fixture.home, fixture.away):
            own, other = fixture.outcome.score if manager == fixture.home else fixture.outcome.score[::-1]
            played += 1
            won += fixture.winner == manager
            drawn += fixture.winner is None
            scored += own
            conceded += other
    points = POINTS_FOR_A_WIN * won + POINTS_FOR_A_DRAW * drawn
    return Row(
        manager, 1, played, won, drawn, played - won - drawn, scored, conceded, scored - conceded, points
    )
