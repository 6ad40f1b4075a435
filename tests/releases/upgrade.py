"""`make upgrade-check`: the release fills a data folder, and today's code opens it and plays on."""

import hmac
import io
import json
import os
import secrets
import shutil
import signal
import subprocess
import sys
import tarfile
import tempfile
from contextlib import ExitStack, closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path

import click
import jwt

from rtff_cli.client import Client
from rtff_cli.processes import SERVICES
from tests.cli.game import Game
from tests.releases import kept, leaving, playing_on
from tests.support.databases import empty_database
from tests.support.servers import open_servers

RELEASE = "5c6947d"
REPOSITORY = Path(__file__).resolve().parents[2]
OPERATOR_TOKEN = secrets.token_hex(24)
# A developer's own stack and providers stay out of it.
ENVIRONMENT = {
    **{
        k: v
        for k, v in os.environ.items()
        if not k.startswith("RTFF_") or k in ("RTFF_CACHE", "RTFF_PROGRAMS")
    },
    **playing_on.SETTINGS,
    "RTFF_OPERATOR_TOKEN": OPERATOR_TOKEN,
}


def install_release(folder):
    archive = subprocess.run(["git", "archive", RELEASE], cwd=REPOSITORY, stdout=subprocess.PIPE, check=True)
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extractall(folder, filter="data")
    subprocess.run(["make", "-s", "VENV=.venv", ".venv/.run"], cwd=folder, check=True)
    return folder


@contextmanager
def up(rtff, data, **settings):
    """The operator's client, and a way to stop one of the stack's workers for good."""
    command, stopped = [rtff, "up", "--port", "0", "--data", data], []

    def stop_worker(service):
        children = json.loads((data / "run" / "children.json").read_text())
        stopped.append(next(each["pid"] for each in children if each["name"] == f"{service}-worker.1"))
        # The launcher would replace one that had died.
        os.kill(stopped[-1], signal.SIGSTOP)

    with subprocess.Popen(command, env=ENVIRONMENT | settings, stdout=subprocess.PIPE, text=True) as process:
        try:
            ready = next((line for line in process.stdout if "is ready at" in line), None)
            assert ready, "rtff up ended before it was ready"
            with closing(Client(ready.split()[-1], OPERATOR_TOKEN)) as operator:
                yield operator, stop_worker
        finally:
            for pid in stopped:
                os.kill(pid, signal.SIGKILL)
            process.terminate()
            process.communicate()


def roll(release, today, folder):
    """Both run on one database and one broker for part of a match, and then the release stops."""
    with open_servers() as servers, empty_database(servers) as database, ExitStack() as earlier:
        settings = {
            "RTFF_DATABASE_URL": database.admin_url,
            "RTFF_AMQP_URL": database.amqp_url,
            "RTFF_AMQP_PREFIX": database.amqp_prefix,
        }
        old, _ = earlier.enter_context(up(release, folder / "old", **settings))
        game = Game(old)
        game.play_until(0.2)
        (folder / "new").mkdir()
        shutil.copy(folder / "old" / "secrets.json", folder / "new")
        with up(today, folder / "new", **settings) as (new, _):
            for game.operator, share in ((old, 0.3), (new, 0.5), (old, 0.7)):
                game.play_until(share)
            earlier.close()
            game.operator = new
            game.finish()
            letters = {each: new.get(f"/v1/operator/{each}/dead-letters")["items"] for each in SERVICES}
            click.echo(f"Dead letters: {[each['type'] for items in letters.values() for each in items]}")


def lasting(token, signing_key):
    """The same token, but for its expiry, signed as the release signs."""
    claims = jwt.decode(token, options={"verify_signature": False})
    key = hmac.digest(signing_key.encode(), b"tokens", "sha256")
    return jwt.encode(claims | {"exp": datetime(2200, 1, 1, tzinfo=UTC)}, key, "HS256")


def write_fixtures(folder, backup, signing_key, left, answers):
    tokens = {guest: lasting(token, signing_key) for guest, token in left["tokens"].items()}
    left = left | {"tokens": tokens, "spectator": lasting(left["spectator"], signing_key)}
    shutil.copyfile(backup, folder / "backup.zip")
    kept.write(folder / "backup.json.xz", {"left": left, "answers": answers})


@click.command()
@click.option("--checkout", type=Path, help="The release, with its .venv. By default it comes from git.")
@click.option("--write-to", type=Path, help="Keep the release's backup and answers in this folder.")
def main(checkout, write_to):
    with (
        tempfile.TemporaryDirectory(prefix="rtff-release-") as scratch,
        tempfile.TemporaryDirectory(prefix="rtff-data-") as data,
        tempfile.TemporaryDirectory(prefix="rtff-restored-") as restored,
    ):
        data, restored, backup = Path(data), Path(restored), Path(scratch) / "backup.zip"
        release = (checkout or install_release(Path(scratch))).resolve() / ".venv" / "bin" / "rtff"

        click.echo("The release plays, and is stopped in mid-match.")
        with up(release, data) as (operator, stop_worker):
            left = leaving.leave(operator, stop_worker)
            subprocess.run([release, "backup", backup, "--data", data], env=ENVIRONMENT, check=True)

        click.echo("The release plays on from its backup, to give the right answers.")
        subprocess.run([release, "restore", backup, "--data", restored], env=ENVIRONMENT, check=True)
        with up(release, restored) as (operator, _):
            answers = playing_on.answers(operator, left)
        if write_to:
            signing_key = json.loads((data / "secrets.json").read_text())["signing_key"]
            write_fixtures(write_to, backup, signing_key, left, answers)

        click.echo("Today's code plays on from the data folder.")
        today = Path(sys.executable).with_name("rtff")
        with up(today, data) as (operator, _):
            playing_on.check(operator, left, answers)

        click.echo("The release and today's code share a match.")
        with tempfile.TemporaryDirectory(prefix="rtff-rolled-") as rolled:
            roll(release, today, Path(rolled))
    click.echo("Everything read the same, every game ended, and every record audits.")


if __name__ == "__main__":
    main()
