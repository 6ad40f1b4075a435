"""`rtff form`: give a running server a season to forecast from."""

import click
import msgspec

from rtff_cli.client import ApiError, Client
from rtff_cli.operator import operator_client
from rtff_cli.record_files import UnreadableRecord
from rtff_cli.season_files import read_season
from rtff_cli.terminal import plain
from rtff_scoring.engine.rtff.record import GameEntry, Record


@click.command()
@click.argument("file")
@operator_client
def command(client: Client, file: str) -> None:
    """Add a file's finished matches to a running server's form, from which it forecasts.

    FILE is as for `rtff forecast`. Loading it again changes nothing. Exits 0 if every match was added.
    """
    added = refused = 0
    try:
        for where, record in read_season(file):
            if (
                problem := str(record)
                if isinstance(record, UnreadableRecord)
                else _add(client, where, record)
            ):
                refused += 1
                click.echo(f"Error: {plain(problem)}", err=True)
            else:
                added += 1
    except UnreadableRecord as error:
        raise click.ClickException(str(plain(error))) from None
    finally:
        click.echo(f"Matches added to form: {added}.")
    if refused:
        raise SystemExit(1)


def _add(client: Client, where: str, record: Record) -> str | None:
    """Gives the reason if the server refuses this match."""
    log = [entry for entry in record.log if not isinstance(entry, GameEntry)]
    try:
        client.post("/v1/operator/scoring/form", msgspec.json.encode({"match": record.match, "log": log}))
    except ApiError as error:
        if error.status not in (400, 413, 422):
            raise
        return f"{where}: {error}"
    return None
