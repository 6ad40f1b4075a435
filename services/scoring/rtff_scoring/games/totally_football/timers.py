"""What the workers do unasked: move for bots and for managers whose time is up, and forget old rooms."""

import time

from rtff_scoring.games.common.retention import retention_timer
from rtff_scoring.games.totally_football import playing, store
from rtff_shared.database import TRANSIENT_ERRORS, Db
from rtff_shared.logs import log
from rtff_shared.outages import WhileInReach
from rtff_shared.runtime import Runtime
from rtff_shared.worker import Timer

# Bots that never pause would otherwise keep their table locked for a whole match.
_MOVES_A_TRANSACTION = 8
_WHILE_LOCKED_SECONDS = 0.02
_AFTER_FAILURE_SECONDS = 30


def run_clocks(runtime: Runtime) -> float | None:
    with runtime.database.connection() as db:
        due_at = store.next_due_at(db)
        if due_at is None or due_at > time.time():
            return due_at and due_at - time.time()
        with db.transaction():
            code = store.claim_next_due(db, time.time())
            if code is None:
                return _WHILE_LOCKED_SECONDS
            try:
                with db.transaction():
                    _make_overdue_moves(db, code)
            except TRANSIENT_ERRORS:
                raise
            except Exception:
                # One broken match must not stop the clocks of the rest.
                log.exception("duel_clock_failed", code=code)
                store.put_off(db, code, time.time() + _AFTER_FAILURE_SECONDS)
    return 0


def _make_overdue_moves(db: Db, code: str) -> None:
    duel = playing.locked_duel(db, code)
    for moves in range(_MOVES_A_TRANSACTION):
        if duel is None or (step := duel.overdue_step(time.time())) is None:
            if duel and duel.due_at and not moves:
                store.put_off(db, code, duel.due_at)  # An outage has moved it.
            return
        before, duel = duel, duel.after_legal(step)
        playing.save(db, before, duel)


RETENTION = retention_timer("duel_retention", store.forget_older_than)
TIMERS = [
    Timer(playing.CLOCK_TIMER, playing.CLOCK_POLL_SECONDS, WhileInReach(run_clocks)),
    RETENTION,
]
