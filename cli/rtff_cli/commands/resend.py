import os
from pathlib import Path

import click

from rtff_cli.backup.resend import resend_unhandled
from rtff_cli.database_errors import database_errors_in_one_line
from rtff_cli.launcher.folder import DataFolder
from rtff_cli.operator import data_option
from rtff_shared.database import connect


@click.command("resend")
@data_option
def command(data: Path) -> None:
    """Send again the messages that RabbitMQ has lost. Safe at any time.

    It reads RTFF_DATABASE_URL if that is set, else the database of the stack in the data folder.
    """
    running = DataFolder(data).running()
    url = os.environ.get("RTFF_DATABASE_URL") or (running and running.database_url)
    if not url:
        raise click.ClickException(f"No stack is running in {data}. Give --data or RTFF_DATABASE_URL.")
    with database_errors_in_one_line(), connect(url) as db:
        click.echo(
            f"Messages that were sent but never handled, and will be sent again: {resend_unhandled(db)}."
        )
