"""The league table: by points, then by what the game's description lists, then a shared place."""

from collections.abc import Sequence
from dataclasses import replace

from rtff_lobby.competitions.fixtures import Fixture, Outcome, Row
from rtff_shared.messages.descriptions import League


def league_table(managers: Sequence[str], fixtures: Sequence[Fixture], league: League) -> list[Row]:
    groups = [[_tally(manager, fixtures, league) for manager in managers]]
    for measure in ("points", *league.then_by):
        groups = [part for level in groups for part in _parted(level, measure, fixtures, league)]
    table: list[Row] = []
    for level in groups:
        table += [replace(row, place=len(table) + 1) for row in level]
    return table


def _parted(level: list[Row], measure: str, fixtures: Sequence[Fixture], league: League) -> list[list[Row]]:
    """Those who are level so far, in groups that this measure leaves level, best first."""
    if measure == "head_to_head":
        managers = {row.manager for row in level}
        between = [each for each in fixtures if each.home in managers and each.away in managers]
        measures = ["points", *(each for each in league.then_by if each != measure)]
        rows = [_tally(row.manager, between, league) for row in level]
    else:
        measures, rows = [measure], level
    merits = {row.manager: tuple(getattr(row, each) for each in measures) for row in rows}
    best_first = sorted(set(merits.values()), reverse=True)
    return [[row for row in level if merits[row.manager] == merit] for merit in best_first]


def _tally(manager: str, fixtures: Sequence[Fixture], league: League) -> Row:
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
            earned += _points_earned(manager, fixture.outcome, league)
    return Row(
        manager, 1, played, won, drawn, played - won - drawn, scored, conceded, scored - conceded, earned
    )


def _points_earned(manager: str, outcome: Outcome, league: League) -> int:
    if outcome.winner is None:
        return league.draw
    winner, loser = league.win, league.loss
    if outcome.decided_by != "score" and league.after_tie_break:
        winner, loser = league.after_tie_break
    return winner if outcome.winner == manager else loser
