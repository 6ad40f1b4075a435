"""The watchdog spares a database that is only slow. tests/faults freezes a real one."""

from contextlib import closing

from rtff_shared.database import Database


def test_a_slow_query_is_left_to_finish(tallies):
    with closing(Database(tallies.url("draft"), "draft", 2)) as database, database.connection() as db:
        assert db.execute("SELECT 'done' FROM pg_sleep(1.5)").fetchone() == ("done",)
