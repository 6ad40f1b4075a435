"""The rules of RTFF. A `Match` is folded once from its events; each `Game` folds its commands over it."""

from .bots import bot_move
from .catalogue import rules_catalogue
from .commands import Command, Lock, Play, Sub
from .game import Game, OutOfOrder, Standing, fold, ranking
from .legal_moves import CardMoves, Moves, SubMoves, moves
from .match import Match
from .news import Line, News, Notice
from .recaps import Recap, recap
from .record import RULES_VERSION, write_record
from .refusals import Refusal
from .views import Board, MatchView, board, match_view

__all__ = [
    "RULES_VERSION",
    "Board",
    "CardMoves",
    "Command",
    "Game",
    "Line",
    "Lock",
    "Match",
    "MatchView",
    "Moves",
    "News",
    "Notice",
    "OutOfOrder",
    "Play",
    "Recap",
    "Refusal",
    "Standing",
    "Sub",
    "SubMoves",
    "board",
    "bot_move",
    "fold",
    "match_view",
    "moves",
    "ranking",
    "recap",
    "rules_catalogue",
    "write_record",
]
