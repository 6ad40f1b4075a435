"""Stops a service's clocks while nobody can reach it, and gives that time back.

The front door sends each service that has clocks a request every second, by the way that players' go.
"""

import time
from collections.abc import Callable
from typing import NamedTuple

from rtff_shared.database import Db
from rtff_shared.logs import log
from rtff_shared.runtime import Runtime

KNOCK_SECONDS = 1
SILENCE_SECONDS = 3
# After this a worker takes it that players come by some other door, which does not knock.
LONGEST_WAIT_SECONDS = 30 * 60
_WHILE_OUT_OF_REACH_SECONDS = 0.25


class Outage(NamedTuple):
    """In Unix seconds."""

    began: float
    ended: float


GiveBack = Callable[[Db, Outage], None]
"""Moves a service's deadlines on, in the transaction that ends the outage."""


def note_knock(db: Db, give_back: GiveBack) -> None:
    with db.transaction():
        last = db.execute(
            "SELECT date_part('epoch', at) AS began, date_part('epoch', now()) AS ended"
            " FROM reached FOR UPDATE"
        ).fetchone()
        if last and (outage := Outage(*last)).ended - outage.began > SILENCE_SECONDS:
            give_back(db, outage)
            log.info("time_given_back", seconds=round(outage.ended - outage.began, 1))
        db.execute(
            "INSERT INTO reached (at) VALUES (now())"
            " ON CONFLICT (only_row) DO UPDATE SET at = greatest(reached.at, now())"
        )


class WhileInReach:
    """A timer's work, which waits out an outage."""

    def __init__(self, run: Callable[[Runtime], float | None]) -> None:
        self._run = run
        self._sure_until = self._in_reach_at = time.monotonic()

    def __call__(self, runtime: Runtime) -> float | None:
        if time.monotonic() >= self._sure_until and not self._is_in_reach(runtime):
            return _WHILE_OUT_OF_REACH_SECONDS
        return self._run(runtime)

    def _is_in_reach(self, runtime: Runtime) -> bool:
        asked_at = time.monotonic()
        with runtime.database.connection() as db:
            last = db.execute("SELECT extract(epoch FROM now() - at)::float FROM reached").fetchone()
            silence = last[0] if last else 0
            if silence <= SILENCE_SECONDS:
                self._sure_until, self._in_reach_at = asked_at + SILENCE_SECONDS - silence, asked_at
                return True
            if asked_at - self._in_reach_at > LONGEST_WAIT_SECONDS:
                db.execute("DELETE FROM reached")
        return False
