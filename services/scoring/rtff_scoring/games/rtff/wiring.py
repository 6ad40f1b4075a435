"""RTFF's parts, put together."""

from rtff_scoring.engine.rtff import RULESETS
from rtff_scoring.games.common.protocol import GameType
from rtff_scoring.games.rtff import api, own_matches, personal_data, reminders, store
from rtff_scoring.games.rtff.description import describe
from rtff_scoring.games.rtff.forecasts import api as forecasts_api
from rtff_scoring.games.rtff.forecasts import timers as forecasts_timers
from rtff_scoring.games.rtff.handlers import HANDLERS
from rtff_scoring.games.rtff.lag import PulseListener
from rtff_scoring.games.rtff.live.publisher import Publisher
from rtff_scoring.games.rtff.live.shards import shard_figures
from rtff_scoring.games.rtff.timers import TIMERS

RTFF = GameType(
    descriptions=[describe(each) for each in RULESETS.values()],
    handlers={**HANDLERS, **own_matches.HANDLERS, **reminders.HANDLERS},
    routes=[api.blp, forecasts_api.blp],
    timers=[*TIMERS, own_matches.TIMER, reminders.TIMER, *forecasts_timers.TIMERS],
    tasks=[*Publisher().tasks, *PulseListener().tasks],
    personal_data=[personal_data.GAMES],
    figures=lambda db: store.game_figures(db) | shard_figures(db),
)
