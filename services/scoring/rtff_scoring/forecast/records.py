"""Forecasts for a run of records, each made from those before it."""

from collections.abc import Sequence

import msgspec

from rtff_scoring.engine.rtff import Game, Lock
from rtff_scoring.engine.rtff.audit import audit
from rtff_scoring.engine.rtff.record import DraftLocked, Record
from rtff_scoring.forecast.chances import chances_of
from rtff_scoring.forecast.form import Form, Outlook
from rtff_scoring.forecast.performance import performance_of
from rtff_shared.match_log import Seconds

EVERY_SECONDS = 900
_LAST_AT = 4 * 3600


class ChancesAt(msgspec.Struct, frozen=True):
    at: Seconds
    managers: dict[str, float]


class Forecast(msgspec.Struct, frozen=True):
    expected: dict[str, float]
    chances: list[ChancesAt]


def forecast_then_learn(form: Form, record: Record) -> Forecast:
    """Raises `BadRecord`, and then learns nothing."""
    outlook = form.outlook(record.match)
    chances: list[ChancesAt] = []

    def look_until(at: Seconds, game: Game) -> None:
        while record.managers and (due := len(chances) * EVERY_SECONDS) <= min(at, _LAST_AT):
            chances.append(ChancesAt(due, _chances(game, record.log, outlook, due)))

    game = audit(record, before_entry=look_until).game
    look_until(0, game)
    expected = outlook.expected(game.ruleset)
    form.learn(performance_of(game.match))
    starters = (each.id for each in record.match.footballers if each.starter)
    return Forecast({starter: round(expected[starter], 2) for starter in starters}, chances)


def _chances(game: Game, log: Sequence[object], outlook: Outlook, at: Seconds) -> dict[str, float]:
    game.advance()
    if not game.locked:
        # The squads count as known from the start, though the entry that names them comes at 0 or later.
        squads = next((entry.squads for entry in log if isinstance(entry, DraftLocked)), {})
        game = Game(game.match, game.managers, None)
        game.apply(Lock(after=game.match.position, at=at, squads=squads))
    return {manager: round(chance, 9) for manager, chance in chances_of(game, outlook, at).items()}
