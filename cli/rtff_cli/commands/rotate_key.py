import os
import secrets
from pathlib import Path

import click
from msgspec.structs import replace

from rtff_cli.launcher.folder import DataFolder, write_json
from rtff_cli.operator import data_option


@click.command("rotate-key")
@click.option("--drop-old", is_flag=True, help="Make no key, and stop accepting the earlier ones.")
@data_option
def command(drop_old: bool, data: Path) -> None:
    """Give a data folder a new signing key, with nobody signed out. It takes effect at the next start.

    Tokens of the old key last 30 days at most: after that, run this again with --drop-old.
    """
    folder = DataFolder(data)
    if os.environ.get("RTFF_SIGNING_KEY"):
        raise click.ClickException(
            "RTFF_SIGNING_KEY is set, so the folder's key is not used. "
            "Set a new one, and put the old one in RTFF_OTHER_SIGNING_KEYS."
        )
    if not folder.secrets_file.exists():
        raise click.ClickException(f"There is no signing key in {data}. Name the stack's folder with --data.")
    old = folder.secrets()
    if drop_old:
        write_json(folder.secrets_file, replace(old, other_signing_keys=()))
        click.echo(f"Keys dropped: {len(old.other_signing_keys)}. Restart the stack to end their tokens.")
        return
    earlier = (old.signing_key, *old.other_signing_keys)
    write_json(
        folder.secrets_file, replace(old, signing_key=secrets.token_hex(32), other_signing_keys=earlier)
    )
    click.echo("Made a new signing key. Restart the stack to use it; the old one's tokens go on working.")
