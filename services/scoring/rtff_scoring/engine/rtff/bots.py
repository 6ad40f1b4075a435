"""How a bot plays. The policy is given what one manager sees, and nothing else."""

from collections.abc import Iterator, Mapping

import msgspec

from rtff_shared.match_log import Sheet

from .cards import Card
from .clock import MINUTE
from .commands import Play, Sub
from .game import Game
from .legal_moves import CardMoves, Moves, moves
from .ruleset import Ruleset
from .usual_play import USUAL_COUNTS, USUAL_IN_ALL, usual_points
from .version_1 import VERSION_1
from .views import Board, MatchView, board, match_view

_NINETY = 90 * MINUTE
_LENGTH_OF_PERIOD = {1: 47 * MINUTE, 2: 49 * MINUTE, 3: 16 * MINUTE, 4: 16 * MINUTE}
_ENDGAME = 12 * MINUTE
_WARP_WORTH_WAITING_FOR = 12
_SUB_MARGIN = 6
_FORM_A_RATING_POINT = 1.6
_LEAST_PROMISE = 0.4
# How many passes it takes for what he does today to count as much as his rating.
_PASSES_OF_DOUBT = 25


class BotView(msgspec.Struct, frozen=True):
    manager: str
    sheet: Sheet
    match: MatchView
    board: Board
    moves: Moves
    expected: Mapping[str, float] = {}
    """Each footballer's points in a whole match, as forecast before it. Without them a bot goes by rating."""


class Choice(msgspec.Struct, frozen=True):
    """A play, or with no `card` a sub of `footballer` for `on`. `value` is the lead that it should gain."""

    value: float
    card: str | None = None
    footballer: str | None = None
    call: str | None = None
    on: str | None = None

    def command(self, game: Game, manager: str) -> Play | Sub:
        after, at = game.position, game.at
        if self.card is None:
            return Sub(after=after, at=at, manager=manager, off=self.footballer or "", on=self.on or "")
        return Play(
            after=after, at=at, manager=manager, card=self.card, footballer=self.footballer, call=self.call
        )


class _Estimator:
    """What each move should gain, from what footballers usually do and have done today."""

    def __init__(self, view: BotView, ruleset: Ruleset) -> None:
        self.ruleset = ruleset
        self.usual_points = usual_points(ruleset)
        self.view = view
        match = view.match
        self.listed = {each.id: each for each in view.sheet.footballers}
        ratings = [each.rating for each in self.listed.values() if each.starter]
        self.usual_rating = sum(ratings) / max(1, len(ratings))
        self.today = {each.id: each for each in match.footballers}
        self.passes_are_reported = any(each.passes for each in match.footballers)
        self.squad = next(seat.squad for seat in view.board.seats if seat.manager == view.manager)
        self.rivals = max(1, len(view.board.seats) - 1)
        this_period = _LENGTH_OF_PERIOD.get(match.period, 0) - (match.at - match.period_started_at)
        self.left = max(this_period, MINUTE) + _LENGTH_OF_PERIOD.get(match.period + 1, 0) * (match.period % 2)

    def form(self, footballer: str) -> float:
        """How much he is in the game, around 1. Passes foretell points far better than points do."""
        listed = self.listed[footballer]
        promise: float = _FORM_A_RATING_POINT ** max(-1, min(1, listed.rating - self.usual_rating))
        if footballer in self.view.expected and (usual_points := self.usual_points[listed.position]) > 0:
            promise = max(
                _LEAST_PROMISE, min(1 / _LEAST_PROMISE, self.view.expected[footballer] / usual_points)
            )
        if not (listed.starter and self.passes_are_reported):
            return promise
        usual = USUAL_COUNTS[listed.position]["pass"] * self.view.match.at / _NINETY
        return (self.today[footballer].passes + promise * _PASSES_OF_DOUBT) / (usual + _PASSES_OF_DOUBT)

    def pace(self, footballer: str) -> float:
        """The points a second to expect of him."""
        if not self.today[footballer].on_pitch:
            return 0
        position = self.listed[footballer].position
        return self.usual_points[position] * (1 if position == "GK" else self.form(footballer)) / _NINETY

    def count(self, footballer: str, action: str, seconds: float) -> float:
        usual = USUAL_COUNTS[self.listed[footballer].position].get(action, 0)
        return usual * (1 if action == "save" else self.form(footballer)) * seconds / _NINETY

    def timed_value(self, card: Card, footballer: str, call: str | None) -> float:
        seconds, worth = min(card.seconds, self.left), self.ruleset.worth
        if call:
            in_all = USUAL_IN_ALL[call] * seconds / _NINETY
            his = self.count(footballer, call, seconds) / in_all
            return (
                in_all / (1 + in_all) * (his * worth[call] * (card.times - 1) + (1 - his) * card.wrong_call)
            )
        if card.actions:
            gains = {action: worth[action] * (card.times - 1) + card.bonus for action in card.actions}
            return sum(self.count(footballer, action, seconds) * gain for action, gain in gains.items())
        points = self.pace(footballer) * seconds
        if card.once:
            points = min(points, 2)
        harm = (1 - card.holder_share) / self.rivals
        return points * (card.times - 1 + card.player_share + harm)

    def plays(self, option: CardMoves) -> Iterator[Choice]:
        card = self.ruleset.cards[option.card]
        if card.warps_back:
            enough = _WARP_WORTH_WAITING_FOR if self.left > _ENDGAME else 1 + 3 * (self.left > _ENDGAME / 2)
            yield from (Choice(w.points, card.id, w.footballer) for w in option.warps if w.points >= enough)
        elif card.target == "none":
            yield Choice(sum(map(self.pace, self.squad)) * min(card.seconds, self.left), card.id)
        elif card.target == "drawn":
            # An even bet at best, until the bot's own footballers are out of the draw.
            carrying = {each.footballer for each in self.view.board.cards}
            if carrying.issuperset(self.squad):
                yield Choice(0.1, card.id)
        else:
            for footballer in option.targets:
                for call in option.calls or (None,):
                    yield Choice(self.targeted_value(card, footballer, call), card.id, footballer, call)

    def targeted_value(self, card: Card, footballer: str, call: str | None) -> float:
        if card.holder_gets:
            return -card.holder_gets / self.rivals + self.pace(footballer)
        value = self.timed_value(card, footballer, call)
        # A long card for a small gain would block the slot against better ones.
        return value if card.target != "own" else value * MINUTE * 10 / max(card.seconds, MINUTE * 10)

    def subs(self) -> Iterator[Choice]:
        sub = self.view.moves.sub
        if sub.playable:
            on = max(sub.on, key=self.pace)
            for off in sub.off:
                gain = (self.pace(on) - self.pace(off.footballer)) * self.left + sub.cost
                if gain > _SUB_MARGIN * (3 if off.loses else 1):
                    yield Choice(gain, None, off.footballer, on=on)


def best_sub(view: BotView, ruleset: Ruleset = VERSION_1) -> Choice | None:
    """The least bad sub, whatever it costs."""
    sub, estimator = view.moves.sub, _Estimator(view, ruleset)
    if not sub.playable:
        return None
    on = max(sub.on, key=estimator.pace)
    off = min((each.footballer for each in sub.off), key=estimator.pace)
    return Choice((estimator.pace(on) - estimator.pace(off)) * estimator.left + sub.cost, None, off, on=on)


def choose(view: BotView, ruleset: Ruleset = VERSION_1) -> Choice | None:
    """The legal move that should gain most on the rivals, or None to wait."""
    if view.match.phase != "playing":
        return None
    estimator = _Estimator(view, ruleset)
    choices = [choice for option in view.moves.hand if option.playable for choice in estimator.plays(option)]
    choices += estimator.subs()
    return max((each for each in choices if each.value > 0), key=lambda each: each.value, default=None)


def bot_view(game: Game, manager: str, expected: Mapping[str, float] | None = None) -> BotView:
    match = game.match
    return BotView(manager, match.sheet, match_view(match), board(game), moves(game, manager), expected or {})


def bot_move(game: Game, manager: str, expected: Mapping[str, float] | None = None) -> Play | Sub | None:
    """What a bot in this seat does now. The game must be at its match's head."""
    choice = choose(bot_view(game, manager, expected), game.ruleset) if game.status == "live" else None
    return choice.command(game, manager) if choice else None
