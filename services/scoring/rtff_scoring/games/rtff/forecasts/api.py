"""The routes of forecasts."""

from typing import Annotated

import msgspec
from flask_smorest import Blueprint

from rtff_scoring.engine.rtff import Match
from rtff_scoring.engine.rtff.audit import MAX_FOOTBALLERS
from rtff_scoring.games.rtff.forecasts import store
from rtff_scoring.games.rtff.forecasts.reading import GameForecast, read_forecast
from rtff_scoring.games.rtff.reading import require_access
from rtff_scoring.games.rtff.rules import UNKNOWN_RULES
from rtff_shared.http.auth import OPERATORS, WATCHERS, allow, get_caller
from rtff_shared.http.context import get_db
from rtff_shared.http.documentation import raises
from rtff_shared.http.inputs import BodySchema, StructField, max_body
from rtff_shared.http.writes import transactional
from rtff_shared.match_log import LATEST_AT, MatchEvent, Sheet
from rtff_shared.problems import MALFORMED

blp = Blueprint("Forecasts", __name__)
_LONGEST_NAME = 200


class FormBody(BodySchema):
    """A record's `match`, and the match events of its `log`."""

    match = StructField(Sheet, required=True)
    log = StructField(Annotated[list[MatchEvent], msgspec.Meta(max_length=10_000)], required=True)


@blp.get("/v1/games/<code>/forecast")
@allow(WATCHERS)
@raises(UNKNOWN_RULES)
@blp.response(200)
def read_game_forecast(code: str) -> GameForecast:
    """Read each manager's chance of winning, and the points that each footballer should still bring.

    It is the same for everybody, and is not streamed: ask every half minute or so, and after a big moment.
    """
    require_access(get_db(), code, get_caller())
    return read_forecast(get_db(), code)


@blp.post("/v1/operator/scoring/form")
@allow(OPERATORS)
@max_body(1024 * 1024)
@blp.arguments(FormBody, as_kwargs=True)
@transactional
@blp.response(204)
def add_to_form(match: Sheet, log: list[MatchEvent]) -> None:
    """Add a finished match to form, or replace the one that has its id."""
    names = [match.id, match.home.name, match.away.name]
    names += (text for each in match.footballers for text in (each.id, each.name))
    if len(match.footballers) > MAX_FOOTBALLERS or max(map(len, names)) > _LONGEST_NAME:
        raise MALFORMED(
            f"A match may have {MAX_FOOTBALLERS} footballers, and {_LONGEST_NAME} characters in a name or id."
        )
    if not all(0 <= each.rating <= 1000 and 0 <= (each.number or 0) <= 999 for each in match.footballers):
        raise MALFORMED("A footballer needs a number up to 999 and a rating up to 1000.")
    if not all(0 <= event.at <= LATEST_AT for event in log):
        raise MALFORMED(f"An event's `at` must be from 0 to {LATEST_AT}.")
    if match.kickoff is not None and store.kickoff_of(match) is None:
        raise MALFORMED("`kickoff` must be a time such as 2026-05-30T16:00:00+01:00.")
    if match.is_invented:
        raise MALFORMED("A simulated match says nothing of real footballers.")
    folded = Match(match, log)
    if folded.pitch.phase != "finished":
        raise MALFORMED("Only a match whose log ends with `full_time` counts towards form.")
    store.keep(get_db(), folded)
