"""Totally Football's parts, put together."""

from rtff_scoring.engine.totally_football.rulesets import RULESETS
from rtff_scoring.games.common.protocol import GameType
from rtff_scoring.games.totally_football import api, personal_data, store
from rtff_scoring.games.totally_football.description import describe
from rtff_scoring.games.totally_football.handlers import HANDLERS
from rtff_scoring.games.totally_football.timers import TIMERS

TOTALLY_FOOTBALL = GameType(
    descriptions=[describe(each) for each in RULESETS.values()],
    handlers=HANDLERS,
    routes=[api.blp],
    timers=TIMERS,
    personal_data=[personal_data.DUELS],
    give_back=store.give_back,
    figures=store.duel_figures,
)
