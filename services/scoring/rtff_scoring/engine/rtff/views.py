"""What everybody may see: the match, and a game's board."""

import msgspec

from rtff_shared.match_log import Seconds

from .clock import NEVER
from .effect_tracker import EffectState
from .match import Match
from .state import State
from .timeline import Phase


class FootballerView(msgspec.Struct, frozen=True):
    id: str
    on_pitch: bool
    played: bool
    sent_off: bool
    booked: bool
    passes: int
    points: float
    """What he would have paid a manager who held him from kick-off and played no card."""
    effects: list[EffectState]


class Score(msgspec.Struct, frozen=True):
    home: int
    away: int


class MatchView(msgspec.Struct, frozen=True):
    phase: Phase
    period: int
    at: Seconds
    minute: str
    period_started_at: Seconds
    hour_at: Seconds | None
    score: Score
    footballers: list[FootballerView]


class Seat(msgspec.Struct, frozen=True, gc=False):
    manager: str
    squad: tuple[str, ...]
    hand_size: int
    multiplier_until: Seconds | None
    extra_picks: list[str]


class CardInPlay(msgspec.Struct, frozen=True, gc=False):
    card: str
    effect: str
    footballer: str
    by: str
    since: Seconds
    until: Seconds
    call: str | None


class Board(msgspec.Struct, frozen=True, gc=False):
    seats: list[Seat]
    cards: list[CardInPlay]
    waits: dict[str, Seconds]


def match_view(match: Match) -> MatchView:
    """The match at its head."""
    if match.cached_view and match.cached_view[0] == match.position:
        cached: MatchView = match.cached_view[1]
        return cached
    pitch = match.pitch
    view = MatchView(
        phase=pitch.phase,
        period=pitch.period,
        at=match.at,
        minute=pitch.minute(match.at),
        period_started_at=pitch.period_started_at,
        hour_at=None if pitch.hour_at == NEVER else pitch.hour_at,
        score=Score(match.goals["home"], match.goals["away"]),
        footballers=[
            FootballerView(
                id=footballer,
                on_pitch=footballer in pitch.on,
                played=footballer in match.played,
                sent_off=footballer in match.sent_off,
                booked=tracker.counts["yellow_card"] > 0,
                passes=tracker.counts["pass"],
                points=match.points[footballer],
                effects=tracker.states() if footballer in pitch.on else [],
            )
            for footballer, tracker in match.forms.items()
        ],
    )
    match.cached_view = (match.position, view)
    return view


def board(game: State) -> Board:
    cards = []
    borrowed: dict[str, list[str]] = {}
    for footballer, each in game.slots.items():
        cards.append(
            CardInPlay(each.card.id, each.rule.id, footballer, each.by, each.since, each.until, each.call)
        )
        if footballer not in game.holders:
            borrowed.setdefault(each.by, []).append(footballer)
    hands, multipliers = game.hands, game.multipliers
    seats = [
        Seat(
            manager,
            squad,
            len(hands[manager]),
            multipliers[manager].until if manager in multipliers else None,
            borrowed.get(manager) or [],
        )
        for manager, squad in game.squads.items()
    ]
    return Board(seats, cards, dict(game.waits))
