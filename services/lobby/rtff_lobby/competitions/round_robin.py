"""Everybody plays everybody, once or home and away."""

from collections.abc import Iterator, Sequence

from rtff_lobby.competitions.fixtures import Competition, Fixture, Judge, Round
from rtff_lobby.competitions.table import league_table
from rtff_shared.messages.descriptions import League

Pairing = tuple[str | None, str | None]


def round_robin(draw: Sequence[str], legs: int, judge: Judge, league: League) -> Competition:
    schedule = list(_circle(draw))
    if legs == 2:
        schedule += [[(away, home) for home, away in pairings] for pairings in schedule]
    rounds = [
        Round(f"Round {number}", [_fixture(number, slot, *each, judge) for slot, each in enumerate(pairings)])
        for number, pairings in enumerate(schedule, 1)
    ]
    fixtures = [fixture for each in rounds for fixture in each.fixtures]
    table = league_table(draw, fixtures, league)
    is_over = all(fixture.is_settled for fixture in fixtures)
    return Competition(rounds, table, [row.manager for row in table if is_over and row.place == 1])


def _circle(draw: Sequence[str]) -> Iterator[list[Pairing]]:
    """One seat stays put while the rest turn. In an odd field it is empty, and whoever faces it rests."""
    fixed = None if len(draw) % 2 else draw[-1]
    turning = list(draw if fixed is None else draw[:-1])
    for turn in range(len(turning)):
        circle = turning[turn:] + turning[:turn]
        # Alternating the sides keeps anybody from a long run at home.
        pairings: list[Pairing] = [
            (circle[step], circle[-step]) if step % 2 else (circle[-step], circle[step])
            for step in range(1, len(circle) // 2 + 1)
        ]
        yield [*pairings, (fixed, circle[0]) if turn % 2 else (circle[0], fixed)]


def _fixture(number: int, slot: int, home: str | None, away: str | None, judge: Judge) -> Fixture:
    if home is None or away is None:
        return Fixture(number, slot, home or away, None, bye=True)
    return Fixture(number, slot, home, away, judge(number, slot, home, away))
