"""Judges the forecasts on a real season: every match after the hundredth, from earlier matches only."""

import lzma
import random
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from pathlib import Path
from statistics import correlation, fmean

import click
import msgspec

from benchmarks.scale.crowd import MATCHES
from benchmarks.scale.figures import Figures
from rtff_scoring.engine.rtff import Game, Lock, Match, fold
from rtff_scoring.forecast.chances import chances_of
from rtff_scoring.forecast.form import Form, Outlook
from rtff_scoring.forecast.performance import performance_of
from rtff_shared.match_log import Recording

_WARM_UP = 100
_MANAGERS = "abcd"
# With one game a match, the luck of the squads would outweigh any difference between two models.
_GAMES_A_MATCH = 10
_MOMENTS = range(0, 4501, 900)
_BINS = 10

Squads = dict[str, tuple[str, ...]]
Call = tuple[float, float]
"""A chance that was given, and the share of the win that came."""


def run(scale: float) -> Figures:
    season = MATCHES / "seasons" / "england-2017-18.jsonl.xz"
    if not season.exists():
        click.echo(f"There is no {season}; RTFF_MATCHES names the folder of real matches.", err=True)
        return {}
    ranks: dict[str, list[float]] = {"forecast": [], "naive": []}
    calls: dict[str, list[Call]] = {"forecast": [], "naive": []}
    dice = random.Random(1)
    for match, outlook in _judged_matches(season, scale):
        starters = [each for each in match.sheet.footballers if each.starter]
        scored = [_game(match, {"a": (each.id,)}).totals()["a"] for each in starters]
        expected = outlook.expected(match.ruleset)
        ranks["forecast"].append(_rank_correlation([expected[each.id] for each in starters], scored))
        ranks["naive"].append(_rank_correlation([each.rating for each in starters], scored))
        for _ in range(_GAMES_A_MATCH):
            picks = dice.sample([each.id for each in starters], 2 * len(_MANAGERS))
            squads = {each: tuple(picks[2 * seat : 2 * seat + 2]) for seat, each in enumerate(_MANAGERS)}
            calls["forecast"] += _calls(match, squads, outlook)
            calls["naive"] += _calls(match, squads, Form().outlook(match.sheet))
    return {
        name: {
            "rank_correlation": round(fmean(ranks[name]), 3),
            "brier_score": round(len(_MANAGERS) * fmean((said - came) ** 2 for said, came in calls[name]), 3),
            "calibration_error": round(_calibration_error(calls[name]), 3),
        }
        for name in ranks
    }


def _judged_matches(season: Path, scale: float) -> Iterator[tuple[Match, Outlook]]:
    lines = lzma.decompress(season.read_bytes()).splitlines()
    form = Form()
    for number, line in enumerate(lines[: _WARM_UP + round((len(lines) - _WARM_UP) * scale)]):
        recording = msgspec.json.decode(line, type=Recording)
        match = Match(recording.match, recording.log)
        if number >= _WARM_UP:
            yield match, form.outlook(match.sheet)
        form.learn(performance_of(match))


def _game(match: Match, squads: Squads, to: int | None = None) -> Game:
    return fold(match, list(squads), None, [Lock(after=0, at=0, squads=squads)], to)


def _calls(match: Match, squads: Squads, outlook: Outlook) -> Iterator[Call]:
    winners = [manager for manager, place in _game(match, squads).places().items() if place == 1]
    for at in _MOMENTS:
        before = _game(match, squads, to=max(0, bisect_left(match.times, at) - 1))
        for manager, chance in chances_of(before, outlook, at).items():
            yield chance, (manager in winners) / len(winners)


def _rank_correlation(*columns: list[float]) -> float:
    """Spearman's: equal values share their ranks."""
    first, second = (
        [bisect_left(sorted(column), each) + bisect_right(sorted(column), each) for each in column]
        for column in columns
    )
    return correlation(first, second)


def _calibration_error(calls: list[Call]) -> float:
    gaps = [0.0] * _BINS
    for said, came in calls:
        gaps[min(int(said * _BINS), _BINS - 1)] += said - came
    return sum(map(abs, gaps)) / len(calls)
