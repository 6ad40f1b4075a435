"""Forgets the plumbing's rows once they can no longer matter."""

from collections.abc import Callable
from datetime import timedelta

from rtff_shared.runtime import Runtime

_BATCH = 500

# The inbox must outlast every copy of a message that could still arrive, from the broker or a restore.
_EXPIRED = (
    "DELETE FROM outbox WHERE sent_at < now() - interval '6 hours'",
    "DELETE FROM inbox WHERE handled_at < now() - interval '14 days'",
    "DELETE FROM idempotent_replies WHERE created_at < now() - interval '24 hours'",
    "DELETE FROM rate_limits WHERE full_at < now()",
)


def sweep(runtime: Runtime) -> None:
    with runtime.database.connection() as db:
        for statement in _EXPIRED:
            db.execute(statement)


def forgetting(*statements: str) -> Callable[[Runtime], float | None]:
    """A timer for a service's own old rows. Each statement deletes up to `%(batch)s` older than `%(age)s`."""

    def forget(runtime: Runtime) -> float | None:
        if not runtime.settings.retention_days:
            return None
        terms = {"age": timedelta(days=runtime.settings.retention_days), "batch": _BATCH}
        with runtime.database.connection() as db:
            counts = [db.execute(statement, terms).rowcount for statement in statements]
        return 0 if _BATCH in counts else None

    return forget
