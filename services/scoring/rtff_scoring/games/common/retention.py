"""Deletes finished games once they are older than the operator wants to keep."""

from collections.abc import Callable

from rtff_shared.database import Db
from rtff_shared.runtime import Runtime
from rtff_shared.worker import Timer

_EVERY_SECONDS = 3600
_PAUSE_BETWEEN_BATCHES = 0.1


def retention_timer(name: str, forget_older_than: Callable[[Db, float], int]) -> Timer:
    """`forget_older_than(db, days)` deletes a batch, and says how many it deleted."""

    def forget(runtime: Runtime) -> float | None:
        if not runtime.settings.retention_days:
            return None
        with runtime.database.connection() as db:
            return _PAUSE_BETWEEN_BATCHES if forget_older_than(db, runtime.settings.retention_days) else None

    return Timer(name, _EVERY_SECONDS, forget)
