"""What the workers do unasked: move for bots, archive finished games, and forget old ones."""

from contextlib import suppress

from rtff_scoring.engine.rtff import bot_move
from rtff_scoring.games.common.retention import retention_timer
from rtff_scoring.games.rtff import archive, playing, rounds, store
from rtff_scoring.games.rtff.folds.cache import thread_folds
from rtff_scoring.games.rtff.forecasts.store import recent_outlook_of
from rtff_shared.database import Database
from rtff_shared.problems import Problem
from rtff_shared.runtime import Runtime
from rtff_shared.worker import Timer

FIRST_THOUGHT_SECONDS = 20
SECONDS_BETWEEN_THOUGHTS = 60
_GAMES_A_RUN = 50


def move_bots(runtime: Runtime) -> float | None:
    """Bots think by the match's clock, so that replays at any speed play alike."""
    with runtime.database.connection() as db:
        codes = store.games_with_bots_due(db, _GAMES_A_RUN)
    for code in codes:
        _move_bots_of(runtime.database, code)
    return 0 if len(codes) == _GAMES_A_RUN else None


def _move_bots_of(database: Database, code: str) -> None:
    folds = thread_folds()
    with database.connection() as db:
        if not store.claim_bots_turn(db, code, SECONDS_BETWEEN_THOUGHTS):
            return
        header = folds.current(db, code, folds.heads(db, code)).game.header
        expected = recent_outlook_of(db, header.match_id).expected(header.rules.ruleset)
        for bot in (manager.id for manager in header.managers if manager.bot):
            with suppress(Problem), db.transaction():
                game, heads = playing.locked_game(db, folds, code)
                is_waiting = any(each.state == "pending" for each in game.commands_of(bot))
                if not is_waiting and (move := bot_move(game.state, bot, expected)):
                    playing.submit(db, game, heads, move)


TIMERS = [
    Timer("bots", 0.5, move_bots),
    Timer(archive.ARCHIVE_TIMER, 5, archive.archive_next_game),
    Timer(rounds.TOTALS_TIMER, 0.5, rounds.TotalsReporter()),
    retention_timer("retention", store.forget_older_than),
]
