"""Each manager's chance of winning, from what everybody may see: never a hand."""

from collections.abc import Mapping
from math import erf, exp, sqrt
from typing import NamedTuple

from rtff_scoring.engine.rtff import Game
from rtff_scoring.engine.rtff.clock import MINUTE
from rtff_scoring.engine.rtff.state import PlacedCard
from rtff_scoring.forecast.form import Counts, Outlook, priced
from rtff_scoring.forecast.performance import FULL_MATCH
from rtff_shared.match_log import Seconds

_FIRST_HALF, _SECOND_HALF, _EXTRA_HALF = 47 * MINUTE, 49 * MINUTE, 16 * MINUTE
_ACTIONS_OF_DOUBT = 100
"""How many actions it takes for today's pace to count as much as form."""
_CLUSTERING = 1.5
"""Actions come in stacks and spells, which widens their variance by this much."""
_DAY_TO_DAY = 0.2
"""How far a footballer's pace strays from the forecast."""
_MOST_GOALS = 8
# Steps across a bell curve, in standard deviations, each with its weight.
_BELL = [(step / 2.5, exp(-((step / 2.5) ** 2) / 2)) for step in range(-10, 11)]


class _Finish(NamedTuple):
    """Where a manager's total may end: a bell curve for each number of goals still to come."""

    centres: list[tuple[float, float]]
    """Each with its likelihood."""
    spread: float

    def below(self, total: float) -> float:
        scale = self.spread * sqrt(2)
        return sum(weight * (1 + erf((total - centre) / scale)) / 2 for centre, weight in self.centres)


def chances_of(game: Game, outlook: Outlook, at: Seconds | None = None) -> dict[str, float]:
    """At the game's position, and by default its time. They add up to 1: a tie shares the win."""
    if game.pitch.over:
        totals = game.totals()
        return _shares({manager: total == max(totals.values()) for manager, total in totals.items()})
    prospects = Prospects(game, outlook, game.at if at is None else at)
    finishes = {manager: prospects.finish(manager, total) for manager, total in game.totals().items()}
    return _shares({manager: _chance(manager, finishes) for manager in finishes})


class Prospects:
    """What is still to come in a game. It reads nothing of the match beyond the game's position."""

    def __init__(self, game: Game, outlook: Outlook, at: Seconds) -> None:
        self._game, self._outlook, self._at = game, outlook, at
        self._prices = outlook.prices(game.ruleset)
        self._left = _seconds_left(game, at)
        match = game.match
        self._since: dict[str, Seconds] = dict.fromkeys(game.pitch.on, 0)
        for step in match.structural:
            if step.replaces and step.position <= game.position and step.undoes is None:
                self._since[step.replaces[1]] = step.at

    def points(self, footballer: str) -> float:
        """What he should pay from now on, with no card."""
        return priced(self._counts(footballer), self._prices)

    def finish(self, manager: str, total: float) -> _Finish:
        game = self._game
        goal_price = self._prices["goal"] + self._prices["shot_on_target"]
        goals = variance = 0.0
        borrowed = [footballer for footballer, placed in game.slots.items() if placed.by == manager]
        for footballer in dict.fromkeys([*game.squads[manager], *borrowed]):
            counts = self._counts(footballer)
            shares = self._shares_paid(manager, footballer, counts)
            paid = {action: count * shares[action] for action, count in counts.items()}
            mean, his_goals = priced(paid, self._prices), paid.get("goal", 0)
            goals += his_goals
            total += mean - his_goals * goal_price
            variance += (_DAY_TO_DAY * mean) ** 2 + _CLUSTERING * sum(
                count * (shares[action] * self._prices.get(action, 0)) ** 2
                for action, count in counts.items()
                if action != "goal"
            )
        centres, likelihood = [], exp(-min(goals, _MOST_GOALS))
        for scored in range(_MOST_GOALS + 1):
            if likelihood > 1e-4:
                centres.append((total + scored * goal_price, likelihood))
            likelihood *= min(goals, _MOST_GOALS) / (scored + 1)
        # Never quite 0, so that equal totals with nothing to come share the win.
        return _Finish(centres, max(sqrt(variance), 0.01))

    def _counts(self, footballer: str) -> Counts:
        if footballer not in self._game.pitch.on:
            return {}
        usual = self._outlook.counts.get(footballer, {})
        done = self._game.match.by_footballer[footballer].count_at(self._game.position)
        due = sum(usual.values()) * (self._at - self._since[footballer]) / FULL_MATCH
        share = self._left / FULL_MATCH * (done + _ACTIONS_OF_DOUBT) / (due + _ACTIONS_OF_DOUBT)
        return {action: count * share for action, count in usual.items()}

    def _shares_paid(self, manager: str, footballer: str, counts: Counts) -> Counts:
        """How many times over each action should pay this manager, averaged over the time that is left."""
        game = self._game
        held = footballer in game.squads[manager]
        shares = dict.fromkeys(counts, float(held))
        placed, multiplier = game.slots.get(footballer), game.multipliers.get(manager)
        # A card that is spent on one action is a small thing, and is left out.
        if placed and not placed.rule.once and not placed.call:
            rule = placed.rule
            share = held * rule.holder_share + (placed.by == manager) * rule.player_share
            for action in counts:
                if action in (rule.actions or counts) and (
                    self._prices.get(action, 0) > 0 or not rule.positive_only
                ):
                    shares[action] += (share * rule.times - held) * self._lasts(placed)
        if multiplier and held:
            for action in counts:
                shares[action] += (multiplier.rule.times - 1) * self._lasts(multiplier)
        return shares

    def _lasts(self, placed: PlacedCard) -> float:
        return max(0, min(1, (placed.until - self._at) / self._left))


def _seconds_left(game: Game, at: Seconds) -> float:
    pitch = game.pitch
    # A short first half, as in a park, means a short second one.
    second_half = min(_SECOND_HALF, pitch.period_started_at + 2 * MINUTE) if pitch.period == 2 else None
    lengths = {1: _FIRST_HALF, 2: second_half or _SECOND_HALF, 3: _EXTRA_HALF, 4: _EXTRA_HALF}
    if not pitch.period:
        return max(FULL_MATCH - at, MINUTE)
    following = lengths[pitch.period + 1] if pitch.period % 2 else 0
    if pitch.phase == "interval":
        # A break after the second half that is not full time leads to extra time.
        return 2 * _EXTRA_HALF if pitch.period == 2 else following or MINUTE
    return max(lengths[pitch.period] - (at - pitch.period_started_at), MINUTE) + following


def _chance(manager: str, finishes: Mapping[str, _Finish]) -> float:
    own = finishes[manager]
    rivals = [finish for rival, finish in finishes.items() if rival != manager]
    chance = 0.0
    for centre, likelihood in own.centres:
        for step, weight in _BELL:
            ahead = likelihood * weight
            for rival in rivals:
                ahead *= rival.below(centre + step * own.spread)
            chance += ahead
    return chance


def _shares(weights: Mapping[str, float]) -> dict[str, float]:
    whole = sum(weights.values())
    return {manager: weight / whole for manager, weight in weights.items()}
