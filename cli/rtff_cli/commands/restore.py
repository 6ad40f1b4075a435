import os
import secrets
import shutil
import tempfile
from contextlib import ExitStack, closing
from pathlib import Path
from typing import IO

import click
import msgspec

from rtff_cli.backup.load import load, open_backup
from rtff_cli.backup.target import private_database
from rtff_cli.database_errors import database_errors_in_one_line
from rtff_cli.launcher.existing import check_broker
from rtff_cli.launcher.folder import DataFolder, write_json
from rtff_cli.operator import data_option
from rtff_cli.processes import SERVICES
from rtff_shared.broker import Broker
from rtff_shared.settings import queue_type, words


@click.command("restore")
@click.argument("file", type=click.File("rb"))
@data_option
def command(file: IO[bytes], data: Path) -> None:
    """Put a backup (- for standard input) into a new data folder, or into an empty RTFF_DATABASE_URL.

    It never overwrites a game. Afterwards, start the stack as usual.
    """
    folder = DataFolder(data)
    with ExitStack() as cleanup, database_errors_in_one_line():
        if not file.seekable():
            file, piped = cleanup.enter_context(tempfile.TemporaryFile()), file
            shutil.copyfileobj(piped, file)
        archive, manifest = cleanup.enter_context(open_backup(file))
        given_key = os.environ.get("RTFF_SIGNING_KEY")
        url, amqp_url = os.environ.get("RTFF_DATABASE_URL"), os.environ.get("RTFF_AMQP_URL")
        # Its database, its broker's queues or its signing key would be another stack's.
        if folder.has_run_a_stack() and not (url and amqp_url and given_key):
            raise click.ClickException(
                f"A stack has run in {data}, and a restore overwrites nothing. Choose a new --data folder."
            )
        if amqp_url:
            _check_queues_are_empty(amqp_url)
        if not url:
            url = cleanup.enter_context(private_database(folder))
        elif not given_key:
            folder.lock()
            cleanup.callback(folder.unlock)
        # The next start gives the roles their real passwords.
        resent = load(archive, manifest, url, {service: secrets.token_hex(24) for service in SERVICES})
        if manifest.signing_key and not given_key:
            write_json(
                folder.secrets_file,
                msgspec.structs.replace(
                    folder.secrets(),
                    signing_key=manifest.signing_key,
                    other_signing_keys=manifest.other_signing_keys,
                ),
            )
    click.echo(f"Restored everything as it was at {manifest.taken_at}. Messages to be sent again: {resent}.")
    click.echo(_operator_token_news(folder))
    accepted = {None, given_key, *words("RTFF_OTHER_SIGNING_KEYS")}
    if given_key and manifest.signing_key not in accepted:
        click.echo(
            "RTFF_SIGNING_KEY is not the backup's, so every player would lose their seat. "
            "Set it to the signing_key in the backup's manifest.json before you start the stack.",
            err=True,
        )
    elif given_key and not accepted.issuperset(manifest.other_signing_keys):
        click.echo(
            "The backup was taken during a rotation of the signing key. So that nobody loses their seat, "
            "put the other_signing_keys of its manifest.json in RTFF_OTHER_SIGNING_KEYS.",
            err=True,
        )


def _operator_token_news(folder: DataFolder) -> str:
    if os.environ.get("RTFF_OPERATOR_TOKEN"):
        now = "the stack takes the one in RTFF_OPERATOR_TOKEN"
    elif folder.token_file.exists():
        now = f"the stack takes the one in {folder.token_file}"
    else:
        now = f"the first start writes a new one to {folder.token_file}, unless you put the old one there"
    return (
        f"A backup holds no operator's token: {now}. "
        "If it is the same as before, operators' own tokens work, even those revoked or added since the "
        "backup. Changing it ends them all."
    )


def _check_queues_are_empty(url: str) -> None:
    """Messages from after the backup would tell the services of things that, for them, never happened."""
    check_broker(url)
    with closing(Broker(url, os.environ.get("RTFF_AMQP_PREFIX") or "rtff", queue_type())) as broker:
        used = [broker.queue_name(service) for service in SERVICES if broker.queue_depth(service)]
    if used:
        raise click.ClickException(
            f"The queue {used[0]} holds another stack's messages. "
            "Purge it, or choose another RTFF_AMQP_PREFIX."
        )
