from concurrent.futures import ThreadPoolExecutor
from itertools import permutations

import psycopg
import pytest

from rtff_cli.processes import SERVICES
from rtff_shared.database import connect
from rtff_shared.migrations import MigrationError, migrate
from rtff_shared.service import Service
from tests.support.databases import empty_database


@pytest.fixture
def empty(servers):
    with empty_database(servers) as database:
        yield database


@pytest.fixture
def run(empty, tmp_path):
    (tmp_path / "0001_a.sql").write_text(
        "CREATE TABLE a (share text DEFAULT '100%'); INSERT INTO a DEFAULT VALUES"
    )
    return lambda: migrate(empty.admin_url, [Service("lobby", tmp_path)], {"lobby": empty.password})


def test_no_service_can_read_or_write_anothers_schema(database):
    for service, other in permutations(SERVICES, 2):
        with connect(database.url(service)) as db:
            assert db.execute("SELECT FROM migrations").rowcount
            for statement in (f"SELECT FROM {other}.outbox", f"CREATE TABLE {other}.planted ()"):
                with pytest.raises(psycopg.errors.InsufficientPrivilege):
                    db.execute(statement)


def test_each_file_is_applied_once_even_from_two_places(run):
    with ThreadPoolExecutor(2) as pool:
        applied = sorted(pool.map(lambda _: run(), range(2)))
    assert applied[0] == []
    assert applied[1][-1] == "lobby/0001_a.sql"


def test_an_upgrade_keeps_the_data_and_a_failed_one_leaves_no_trace(run, empty, tmp_path):
    run()
    upgrade = tmp_path / "0002_b.sql"
    upgrade.write_text("ALTER TABLE a ADD b int DEFAULT 2; SELECT 1 / 0")
    with pytest.raises(psycopg.errors.DivisionByZero):
        run()
    upgrade.write_text("ALTER TABLE a ADD b int DEFAULT 2")
    assert run() == ["lobby/0002_b.sql"]
    with connect(empty.url("lobby")) as db:
        assert db.execute("SELECT * FROM a").fetchall() == [("100%", 2)]


def test_an_edited_file_and_an_older_version_are_refused(run, tmp_path):
    run()
    (tmp_path / "0001_a.sql").write_text("SELECT 1")
    with pytest.raises(MigrationError, match="has changed"):
        run()
    (tmp_path / "0001_a.sql").unlink()
    with pytest.raises(MigrationError, match="A newer RTFF"):
        run()
