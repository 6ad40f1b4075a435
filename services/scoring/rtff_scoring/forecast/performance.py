"""What form keeps of one match: counts, not points, so that any house rules can price them."""

from collections import Counter, defaultdict

import msgspec

from rtff_scoring.engine.rtff import Match
from rtff_scoring.engine.rtff.clock import MINUTE, NEVER
from rtff_shared.match_log import Footballer, Position, Substitution

FULL_MATCH = 96 * MINUTE
"""With the usual stoppage time."""


class Place(msgspec.Struct, frozen=True):
    """All that a starter did, and whoever replaced him."""

    footballer: str
    """His `identity`."""
    position: Position
    counts: dict[str, int]


class Side(msgspec.Struct, frozen=True):
    team: str
    places: tuple[Place, ...]


class Performance(msgspec.Struct, frozen=True):
    home: Side
    away: Side
    length: float
    """1 for a whole match, more with extra time, and less for a log that stops early."""
    boosts: dict[str, dict[str, float]]
    """By match effect and action: how many more times its worth was paid."""


def identity(footballer: Footballer) -> str:
    """Two providers may use one id for different people, and one may write "M. Salah" and "Mohamed Salah"."""
    return f"{footballer.id} {footballer.name.casefold().strip().rpartition(' ')[2]}"


def performance_of(match: Match) -> Performance:
    starter_of = _starters_by_footballer(match)
    counts: dict[str, Counter[str]] = {starter: Counter() for starter in starter_of.values()}
    boosts: dict[str, dict[str, float]] = defaultdict(lambda: defaultdict(float))
    for footballer, starter in starter_of.items():
        for scored in match.by_footballer[footballer].actions:
            if scored.retracted == NEVER:
                counts[starter][scored.action] += 1
                for each in scored.effects:
                    boosts[each.effect][scored.action] += each.factor - 1
    home, away = (
        Side(
            team.name,
            tuple(
                Place(identity(each), each.position, counts[each.id])
                for each in team.footballers
                if each.id in counts
            ),
        )
        for team in (match.sheet.home, match.sheet.away)
    )
    return Performance(home, away, _length(match), boosts)


def _starters_by_footballer(match: Match) -> dict[str, str]:
    starter_of = {each.id: each.id for each in match.sheet.footballers if each.starter}
    for step in match.structural:
        if step.replaces:
            off, on = step.replaces
            event = match.events[step.position - 1]
            starter_of[on] = starter_of[off]
            if isinstance(event, Substitution) and event.line_up_change:
                del starter_of[off]
                starter_of[on] = on
    return starter_of


def _length(match: Match) -> float:
    if match.pitch.phase == "finished":
        return 4 / 3 if match.pitch.period > 2 else 1
    return min(match.at / FULL_MATCH, 4 / 3)
