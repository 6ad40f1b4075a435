"""A bracket, in which fixture i of a round feeds fixture i // 2 of the next."""

from collections.abc import Sequence

from rtff_lobby.competitions.fixtures import Competition, Fixture, Judge, Round

_ROUND_NAMES = {2: "Final", 4: "Semi-finals", 8: "Quarter-finals"}


def knockout(draw: Sequence[str], judge: Judge) -> Competition:
    field = [draw[seat] if seat < len(draw) else None for seat in _bracket_order(len(draw))]
    rounds: list[Round] = []
    while len(field) > 1:
        number = len(rounds) + 1
        fixtures = [
            Fixture(number, slot, home, away, judge(number, slot, home, away))
            if home and away
            else Fixture(number, slot, home, away, bye=number == 1)
            for slot, (home, away) in enumerate(zip(field[::2], field[1::2], strict=True))
        ]
        rounds.append(Round(_ROUND_NAMES.get(len(field), f"Round of {len(field)}"), fixtures))
        field = [fixture.home if fixture.bye else fixture.winner for fixture in fixtures]
    return Competition(rounds, None, [champion for champion in field if champion])


def _bracket_order(managers: int) -> list[int]:
    """First meets last, so the empty seats at the end become byes, spread evenly and never meeting."""
    order = [0]
    while len(order) < managers:
        order = [seat for each in order for seat in (each, 2 * len(order) - 1 - each)]
    return order
