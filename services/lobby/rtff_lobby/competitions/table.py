"""The league table: points, difference, goals scored, results between those level, then a shared place."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from rtff_lobby.competitions.fixtures import Fixture, Outcome, Row
from rtff_shared.messages.descriptions import LeaguePoints


def league_table(managers: Sequence[str], fixtures: Sequence[Fixture], points: LeaguePoints) -> list[Row]:
    rows = sorted((_tally(manager, fixtures, points) for manager in managers), key=_merit, reverse=True)
    table: list[Row] = []
    for _, group in groupby(rows, _merit):
        level = {row.manager: row for row in group}
        between = [each for each in fixtures if each.home in level and each.away in level]
        merits = {manager: _merit(_tally(manager, between, points)) for manager in level}
        above = len(table)
        for manager in sorted(level, key=merits.__getitem__, reverse=True):
            better = sum(merit > merits[manager] for merit in merits.values())
            table.append(replace(level[manager], place=above + better + 1))
    return table


def _merit(row: Row) -> tuple[float, float, float]:
    return row.points, row.difference, row.scored


def _tally(manager: str, fixtures: Sequence[Fixture], points: LeaguePoints) -> Row:
    played = won = drawn = earned = 0
    scored = conceded = 0.0
    for fixture in fixtures:
        if fixture.outcome is not None and manager in (fixture.home, fixture.away):
            own, other = fixture.outcome.score if manager == fixture.home else fixture.outcome.score[::-1]
            played += 1
            won += fixture.winner == manager
            drawn += fixture.winner is None
            scored += own
            conceded += other
            earned += _points_earned(manager, fixture.outcome, points)
    return Row(
        manager, 1, played, won, drawn, played - won - drawn, scored, conceded, scored - conceded, earned
    )


def _points_earned(manager: str, outcome: Outcome, points: LeaguePoints) -> int:
    if outcome.winner is None:
        return points.draw
    winner, loser = points.win, 0
    if outcome.decided_by != "score" and points.after_tie_break:
        winner, loser = points.after_tie_break
    return winner if outcome.winner == manager else loser
