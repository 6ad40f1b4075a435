"""Forgets the plumbing's rows once they can no longer matter."""

from rtff_shared.runtime import Runtime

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
