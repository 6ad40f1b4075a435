"""The one place where this service's parts are put together."""

from pathlib import Path

from rtff_scoring.games.rtff import api, store
from rtff_scoring.games.rtff.handlers import HANDLERS
from rtff_scoring.games.rtff.live.publisher import Publisher
from rtff_scoring.games.rtff.live.shards import shard_figures
from rtff_scoring.games.rtff.timers import TIMERS
from rtff_scoring.games.totally_football import api as duel_api
from rtff_scoring.games.totally_football.handlers import HANDLERS as DUEL_HANDLERS
from rtff_scoring.games.totally_football.store import duel_figures
from rtff_scoring.games.totally_football.timers import TIMERS as DUEL_TIMERS
from rtff_shared.service import Service

service = Service(
    name="scoring",
    migrations=Path(__file__).parent / "migrations",
    routes=[api.routes, duel_api.routes],
    handlers={**HANDLERS, **DUEL_HANDLERS},
    timers=[*TIMERS, *DUEL_TIMERS],
    tasks=Publisher().tasks,
    figures=lambda db: store.game_figures(db) | shard_figures(db) | duel_figures(db),
)
