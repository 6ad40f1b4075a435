"""Forgets the plumbing's rows once they can no longer matter."""

from collections.abc import Callable
from datetime import timedelta

from rtff_shared.runtime import Runtime

_BATCH = 500

# The inbox must outlast every copy of a message that could still arrive, from the broker or a restore.
_EXPIRED = {
    "outbox": "sent_at < now() - interval '6 hours'",
    "inbox": "handled_at < now() - interval '14 days'",
    "idempotent_replies": "created_at < now() - interval '24 hours'",
    "rate_limits": "full_at < now()",
    "revocations": "expires_at < now()",
}
# A match day's rows in one statement could outlast its time-out, and then would at every try.
_ROWS_A_SWEEP = 10_000


def sweep(runtime: Runtime) -> float | None:
    statements = [
        f"DELETE FROM {table} WHERE ctid = ANY(ARRAY("
        f"SELECT ctid FROM {table} WHERE {expired} LIMIT {_ROWS_A_SWEEP} FOR UPDATE SKIP LOCKED))"
        for table, expired in _EXPIRED.items()
    ]
    with runtime.database.connection() as db:
        counts = [db.execute(statement).rowcount for statement in statements]
    return 0.1 if _ROWS_A_SWEEP in counts else None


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
