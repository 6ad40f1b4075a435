"""Two managers play an odd number of matches, and stop once one cannot be caught."""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from rtff_lobby.competitions.fixtures import Competition, Fixture, Judge, Round
from rtff_lobby.competitions.table import league_table
from rtff_shared.messages.descriptions import League


def head_to_head(draw: Sequence[str], best_of: int, judge: Judge, league: League) -> Competition:
    home, away = draw
    wins: Counter[str | None] = Counter()
    champions: list[str] = []
    fixtures = []
    for number in range(1, best_of + 1):
        outcome = None if champions else judge(number, 0, home, away)
        fixtures.append(Fixture(number, 0, home, away, outcome, needed=not champions))
        wins[fixtures[-1].winner] += 1
        champions = [manager for manager in draw if wins[manager] > best_of // 2]
    rounds = [Round(f"Match {fixture.round}", [fixture]) for fixture in fixtures]
    # Only wins count here, however they came.
    table = league_table(draw, fixtures, replace(league, after_tie_break=None))
    return Competition(rounds, table, champions)
