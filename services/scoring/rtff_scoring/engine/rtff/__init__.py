"""The rules of RTFF. A `Match` is folded once under a `Ruleset`; each `Game` folds its commands over it."""

from .bots import bot_move
from .catalogue import rules_catalogue
from .commands import Command, Lock, Play, Sub
from .game import Game, OutOfOrder, Standing, fold, ranking
from .house_rules import BadHouseRules, HouseRules
from .legal_moves import CardMoves, Moves, SubMoves, moves
from .match import Match
from .news import Line, News, Notice
from .presets import PRESETS, Preset
from .recaps import Recap, recap
from .record import write_record
from .refusals import Refusal
from .ruleset import Ruleset
from .versions import RULES_VERSION, RULESETS, UnknownVersion, ruleset_for
from .views import Board, MatchView, board, match_view

__all__ = [
    "PRESETS",
    "RULESETS",
    "RULES_VERSION",
    "BadHouseRules",
    "Board",
    "CardMoves",
    "Command",
    "Game",
    "HouseRules",
    "Line",
    "Lock",
    "Match",
    "MatchView",
    "Moves",
    "News",
    "Notice",
    "OutOfOrder",
    "Play",
    "Preset",
    "Recap",
    "Refusal",
    "Ruleset",
    "Standing",
    "Sub",
    "SubMoves",
    "UnknownVersion",
    "board",
    "bot_move",
    "fold",
    "match_view",
    "moves",
    "ranking",
    "recap",
    "rules_catalogue",
    "ruleset_for",
    "write_record",
]
