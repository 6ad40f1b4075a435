"""A backup that release 0.1.0 took in mid-match. `make upgrade-check` does the same for a data folder."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

import psycopg

from rtff_scoring.engine.rtff.audit import audit, read_record
from tests.releases import kept, playing_on
from tests.releases.people import People
from tests.support.databases import empty_database
from tests.support.stacks import running_stack


def test_the_releases_backup_opens_reads_the_same_and_plays_on(servers):
    stored = kept.read(kept.FORMAT_1 / "backup.json.xz")
    with empty_database(servers) as database, tempfile.TemporaryDirectory(prefix="rtff-stack-") as data:
        settings = playing_on.SETTINGS | {"RTFF_AMQP_PREFIX": database.amqp_prefix}
        urls = {"RTFF_DATABASE_URL": database.admin_url, "RTFF_AMQP_URL": database.amqp_url}
        restore = [Path(sys.executable).with_name("rtff"), "restore", kept.FORMAT_1 / "backup.zip"]
        subprocess.run([*restore, "--data", data], env=os.environ | settings | urls, check=True)
        with psycopg.connect(database.admin_url) as db:
            for service in ("feed", "lobby", "draft", "scoring"):
                assert db.execute(f"SELECT FROM {service}.outbox WHERE sent_at IS NULL").rowcount, service

        plan = {"data": Path(data), "database_url": database.admin_url, "amqp_url": database.amqp_url}
        with running_stack(None, env=settings, **plan) as stack:
            playing_on.check(stack.operator(), stored["left"], stored["answers"])
            reopen_the_finished_game(stack, stored["left"])


def reopen_the_finished_game(stack, left):
    people, code = People(stack.operator(), left["tokens"]), left["rooms"]["finished"]
    before = people.host.get(f"/v1/games/{code}")
    match = before["sheet"]["id"]
    with psycopg.connect(stack.database_url("feed")) as db:
        db.execute("UPDATE matches SET last_event_at = extract(epoch FROM now()) WHERE id = %s", (match,))
    people.operator.post(f"/v1/operator/matches/{match}/reopen")
    people.wait_for(f"/v1/lobbies/{code}", status="playing")
    assert people.host.get(f"/v1/games/{code}")["status"] == "live"
    people.operator.post(f"/v1/operator/matches/{match}/finish")
    people.wait_for(f"/v1/lobbies/{code}", status="finished")
    record = people.host.get(f"/v1/games/{code}/record")
    assert len(record["later_seeds"]) == 1
    assert audit(read_record(record)).summary()["places"] == {
        each["manager"]: each["place"] for each in people.room(code)["games"][0]["results"]
    }
