"""A backup that release 0.1.0 took in mid-match. `make upgrade-check` does the same for a data folder."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

import psycopg

from tests.releases import kept, playing_on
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
