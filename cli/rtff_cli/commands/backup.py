import os
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO

import click

from rtff_cli.backup.dump import dump
from rtff_cli.backup.target import private_database
from rtff_cli.database_errors import database_errors_in_one_line
from rtff_cli.launcher.folder import DataFolder
from rtff_cli.operator import data_option
from rtff_shared.settings import words


@click.command("backup")
@click.argument("file", type=click.Path(dir_okay=False, allow_dash=True, path_type=Path))
@data_option
def command(file: Path, data: Path) -> None:
    """Save every game to FILE (- for standard output), even in mid-match.

    It reads RTFF_DATABASE_URL if that is set, else the data folder's database, running or not. The file holds
    the signing key and every hidden hand: keep it as you would a password.
    """
    folder = DataFolder(data)
    with ExitStack() as cleanup, database_errors_in_one_line():
        output = cleanup.enter_context(_new_file(file))
        running = folder.running()
        url = os.environ.get("RTFF_DATABASE_URL") or (running and running.database_url)
        if not url:
            if not (folder.path / "postgres").exists():
                raise click.ClickException(
                    f"There is no database in {data}. Give --data or RTFF_DATABASE_URL."
                )
            url = cleanup.enter_context(private_database(folder))
        signing_key, other_keys = os.environ.get("RTFF_SIGNING_KEY"), words("RTFF_OTHER_SIGNING_KEYS")
        if not signing_key and (
            held := running or (folder.secrets() if folder.secrets_file.exists() else None)
        ):
            signing_key, other_keys = held.signing_key, other_keys or held.other_signing_keys
        manifest = dump(url, signing_key, other_keys, output)
    click.echo(f"Saved everything as it was at {manifest.taken_at}.", err=True)
    if not signing_key:
        click.echo("RTFF_SIGNING_KEY is not set, so the backup lacks it: keep it too.", err=True)


@contextmanager
def _new_file(path: Path) -> Iterator[IO[bytes]]:
    """Private, and under its name only once it is whole."""
    if str(path) == "-":
        if sys.stdout.isatty():
            raise click.UsageError("Redirect standard output to a file. With `docker compose run`, add -T.")
        yield sys.stdout.buffer
        return
    if path.exists():
        raise click.ClickException(f"{path} already exists. Choose another name.")
    try:
        with tempfile.NamedTemporaryFile(dir=path.parent, prefix=".rtff-backup-", delete=False) as draft:
            try:
                yield draft
                draft.flush()
                os.fsync(draft.fileno())
                os.rename(draft.name, path)
            finally:
                Path(draft.name).unlink(missing_ok=True)
    except OSError as error:
        raise click.ClickException(f"Cannot write {path}: {error.strerror}.") from None
