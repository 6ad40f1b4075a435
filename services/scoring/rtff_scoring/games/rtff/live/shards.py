"""Shares the shards out evenly among the workers that are alive, through session advisory locks.

A killed worker's locks go with its connection, and a frozen one's with `idle_session_timeout`. A worker that
wakes up believing that it still owns a shard does no harm: it writes nothing, and what it sends is true.
"""

from collections.abc import Callable

from prometheus_client import Gauge

from rtff_scoring.games.rtff.live.signals import SHARDS
from rtff_shared.database import Db, connect
from rtff_shared.runtime import Runtime

SHARDS_OWNED = Gauge("rtff_shards_owned", "Shards that this worker owns")
_SHARD_LOCKS, _WORKER_LOCKS = 2, 3
# A worker that owns every shard has no other to take over from.
_CHECK_SECONDS, _CHECK_SECONDS_WHEN_ALONE = 0.1, 0.3


def keep_a_fair_share(runtime: Runtime, on_change: Callable[[frozenset[int]], None]) -> None:
    owned: frozenset[int] = frozenset()
    try:
        with connect(runtime.settings.database_url) as db:
            db.execute("SET idle_session_timeout = '3s'")
            db.execute("SELECT pg_advisory_lock_shared(%s, 0)", (_WORKER_LOCKS,))
            while not runtime.stopping.is_set():
                if (share := _rebalance(db, owned)) != owned:
                    owned = share
                    SHARDS_OWNED.set(len(owned))
                    on_change(owned)
                runtime.stopping.wait(_CHECK_SECONDS_WHEN_ALONE if len(owned) == SHARDS else _CHECK_SECONDS)
    finally:
        SHARDS_OWNED.set(0)
        on_change(frozenset())


def shard_figures(db: Db) -> dict[str, float]:
    workers, taken = _locks(db)
    return {"scoring_workers": len(workers), "shards_unowned": SHARDS - len(taken)}


def _rebalance(db: Db, owned: frozenset[int]) -> frozenset[int]:
    workers, taken = _locks(db)
    rank = workers.index(db.execute("SELECT pg_backend_pid()").fetchall()[0][0])
    quota = SHARDS // len(workers) + (rank < SHARDS % len(workers))
    if spare := sorted(owned)[quota:]:
        db.execute("SELECT pg_advisory_unlock(%s, unnest(%s::integer[]))", (_SHARD_LOCKS, spare))
        return owned.difference(spare)
    if wanted := sorted(set(range(SHARDS)) - taken)[: quota - len(owned)]:
        won = db.execute(
            "SELECT shard FROM unnest(%s::integer[]) AS shard WHERE pg_try_advisory_lock(%s, shard)",
            (wanted, _SHARD_LOCKS),
        )
        return owned.union(row.shard for row in won)
    return owned


def _locks(db: Db) -> tuple[list[int], set[int]]:
    row = db.execute(
        """
        SELECT array_agg(pid ORDER BY pid) FILTER (WHERE classid = %(workers)s::oid) AS workers,
               array_agg(objid::integer) FILTER (WHERE classid = %(shards)s::oid) AS taken
        FROM pg_locks WHERE locktype = 'advisory' AND granted AND objsubid = 2
        AND database = (SELECT oid FROM pg_database WHERE datname = current_database())
        """,
        {"workers": _WORKER_LOCKS, "shards": _SHARD_LOCKS},
    ).fetchall()[0]
    return row.workers or [], set(row.taken or ())
