"""A game's chances, worked out only when somebody asks."""

import time
from bisect import bisect_right
from collections import deque

import msgspec
from cachetools import LRUCache

from rtff_scoring.engine.rtff import Game, Match
from rtff_scoring.forecast.chances import Prospects, chances_of
from rtff_scoring.forecast.form import Outlook
from rtff_scoring.forecast.records import ChancesAt
from rtff_scoring.games.rtff import store as games
from rtff_scoring.games.rtff.folds.cache import placed_commands
from rtff_scoring.games.rtff.forecasts import store
from rtff_scoring.games.rtff.reading import folds
from rtff_shared.database import Db
from rtff_shared.match_log import Seconds

_HISTORY_POINTS = 20


class GameForecast(msgspec.Struct, frozen=True):
    seq: int
    """Of the view that it goes with. A screen that is held back should wait for that view."""
    at: Seconds
    chances: dict[str, float]
    """Each manager's chance of winning. Empty before the squads are in, and if there is no result."""
    expected: dict[str, float]
    """For each footballer on the pitch, the points still to come from his place, before cards."""
    history: list[ChancesAt]
    """The chances from kick-off to the end, once the game has a result."""


_kept: LRUCache[tuple[str, str, int, int], GameForecast] = LRUCache(1000)


def read_forecast(db: Db, code: str) -> GameForecast:
    heads = folds.heads(db, code)
    key = (code, heads.match_id, heads.position, heads.revision)
    if forecast := _kept.get(key):
        return forecast
    outlook = store.recent_outlook_of(db, heads.match_id)
    match = folds.match(db, heads).state
    if match.pitches[heads.position].over:
        forecast = _looking_back(db, code, match, heads.position, outlook)
    else:
        forecast = _looking_ahead(folds.current(db, code, heads).game.state, outlook)
    _kept[key] = forecast
    return forecast


def _looking_ahead(game: Game, outlook: Outlook) -> GameForecast:
    prospects = Prospects(game, outlook, game.at)
    expected = {each: round(prospects.points(each), 1) for each in game.pitch.line_up}
    return GameForecast(game.seq, game.at, _chances(game, outlook), expected, [])


def _looking_back(db: Db, code: str, match: Match, end: int, outlook: Outlook) -> GameForecast:
    ((header, entries),) = games.games_with_entries(db, [code])
    game = Game(match, [each.id for each in header.managers], header.seed, header.reserve_seed)
    commands, length = deque(placed_commands(entries)), match.times[end]
    moments = sorted({round(length * step / _HISTORY_POINTS) for step in range(_HISTORY_POINTS)})
    history = []
    for at in [*(each for each in moments if each < length), length]:
        position = bisect_right(match.times, at, hi=end + 1) - 1
        while commands and commands[0].after <= position:
            game.apply(commands.popleft())
        game.advance(position)
        if chances := _chances(game, outlook, at):
            history.append(ChancesAt(at, chances))
        time.sleep(0)  # Lets the process's other requests in.
    chances = _chances(game, outlook)
    return GameForecast(game.seq, game.at, chances, {}, history if chances else [])


def _chances(game: Game, outlook: Outlook, at: Seconds | None = None) -> dict[str, float]:
    if not game.locked or game.abandoned:
        return {}
    return {manager: round(chance, 4) for manager, chance in chances_of(game, outlook, at).items()}
