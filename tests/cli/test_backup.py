"""`rtff backup` and `rtff restore` on existing servers. test_up.py moves a data folder."""

import json
import zipfile
from contextlib import closing

import pytest

from rtff_cli.processes import SERVICES, load_service
from rtff_shared.broker import Broker, Envelope
from rtff_shared.database import connect
from rtff_shared.migrations import migrate
from tests.cli.commands import refusal, rtff
from tests.cli.game import Game
from tests.support.databases import empty_database
from tests.support.stacks import running_stack
from tests.support.waiting import eventually


def settings(database):
    return {**database.env("lobby"), "RTFF_DATABASE_URL": database.admin_url}


def migrations(database):
    with connect(database.admin_url) as db:
        return {row.name for each in SERVICES for row in db.execute(f"SELECT name FROM {each}.migrations")}


@pytest.fixture
def target(servers):
    with empty_database(servers) as database:
        yield database


@pytest.fixture(scope="module")
def early_backup(servers, tmp_path_factory):
    """From a version that had only the plumbing's first migration."""
    file = tmp_path_factory.mktemp("backup") / "early.zip"
    with empty_database(servers) as database:
        passwords = dict.fromkeys(SERVICES, database.password)
        migrate(database.admin_url, map(load_service, SERVICES), passwords, only=["shared/0001_plumbing.sql"])
        with connect(database.admin_url) as db:
            db.execute("INSERT INTO lobby.inbox (id) VALUES (E'kept\\t\\\\N ⚽')")
        rtff("backup", file, env=settings(database))
    return file


def test_what_was_inside_the_broker_is_sent_again(servers, target):
    with running_stack(servers) as stack:
        game = Game(stack.operator())
        game.play_until(0.3)
        stack.kill("scoring-worker", restart=False)
        at = game.push(0.6)
        with closing(Broker(stack.amqp_url, stack.amqp_prefix)) as broker:
            eventually(lambda: broker.queue_depth("scoring"))
        backup = rtff("backup", "-", "--data", stack.folder.path, text=False).stdout
        key = {"RTFF_SIGNING_KEY": stack.signing_key}

    done = rtff("restore", "-", input=backup, text=False, env=settings(target) | key)
    assert b"sent again: 0" not in done.stdout
    env = {"RTFF_AMQP_PREFIX": target.amqp_prefix, **key}
    with running_stack(None, env=env, database_url=target.admin_url, amqp_url=target.amqp_url) as stack:
        game.operator = stack.operator()
        game.wait_for(at)
        game.play_until(0.8)
        game.finish()


def test_an_earlier_versions_backup_is_brought_up_to_date(early_backup, target, database):
    assert early_backup.stat().st_mode & 0o077 == 0
    restored = rtff("restore", early_backup, env=settings(target))
    assert "every player would lose their seat" in restored.stderr
    assert "holds no operator's token: the stack takes the one in RTFF_OPERATOR_TOKEN" in restored.stdout
    assert migrations(target) == migrations(database)
    with connect(target.admin_url) as db:
        assert db.execute("SELECT id FROM lobby.inbox").fetchall() == [("kept\t\\N ⚽",)]
    assert "overwrites nothing" in refusal("restore", early_backup, env=settings(target))


def test_a_later_versions_backup_is_refused(early_backup, target, tmp_path):
    with zipfile.ZipFile(early_backup) as source, zipfile.ZipFile(tmp_path / "later.zip", "w") as later:
        for name in source.namelist():
            content = source.read(name)
            if name == "manifest.json":
                manifest = json.loads(content)
                content = json.dumps({**manifest, "migrations": [*manifest["migrations"], "lobby/9999.sql"]})
            later.writestr(name, content)
    assert "upgrade first" in refusal("restore", tmp_path / "later.zip", env=settings(target))


def test_a_broker_with_other_messages_is_refused(early_backup, target):
    with closing(Broker(target.amqp_url, target.amqp_prefix)) as broker:
        broker.send([("draft", Envelope("later", "RoomStarted", b"{}"))])
    assert "holds another stack's messages" in refusal("restore", early_backup, env=settings(target))


@pytest.mark.parametrize(
    "damage",
    [lambda whole: b"", lambda whole: whole[:-30], lambda whole: whole[:200] + bytes(900) + whole[1100:]],
    ids=["empty", "cut short", "overwritten"],
)
def test_a_damaged_backup_changes_nothing(early_backup, tmp_path, damage):
    (tmp_path / "damaged.zip").write_bytes(damage(early_backup.read_bytes()))
    assert "damaged or cut short" in refusal("restore", tmp_path / "damaged.zip", "--data", tmp_path / "data")
    assert not (tmp_path / "data").exists()


def test_a_backup_that_cannot_be_made_leaves_no_file(early_backup, target, tmp_path):
    assert "already exists" in refusal("backup", early_backup, env=settings(target))
    assert "nothing to back up" in refusal("backup", tmp_path / "new.zip", env=settings(target))
    assert "no database in" in refusal("backup", tmp_path / "new.zip", "--data", tmp_path / "none")
    assert list(tmp_path.iterdir()) == []
