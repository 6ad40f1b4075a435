import json
from collections.abc import Sequence
from typing import Any
from urllib.parse import quote

import click

from rtff_cli.client import Client
from rtff_cli.operator import operator_client
from rtff_cli.processes import SERVICES

service_option = click.option("--service", type=click.Choice(SERVICES), help="Only this service's.")


@click.group("dead-letters")
def command() -> None:
    """The messages that a service gave up on."""


@command.command("list")
@service_option
@click.option("--json", "as_json", is_flag=True, help="Print JSON, with the start of each body.")
@operator_client
def list_letters(client: Client, service: str | None, as_json: bool) -> None:
    """Show each one, and why it failed."""
    letters = _letters(client, service)
    if as_json:
        click.echo(json.dumps(letters, indent=2))
        return
    for letter in letters:
        click.echo(
            _printable("{id}  {service}  {type}  since {parked_at}  request {request_id}".format(**letter))
        )
        click.echo(_printable(f"    {letter['error']}"))
    if not letters:
        click.echo("There are no dead letters.")


@command.command("replay")
@click.argument("ids", metavar="[ID]...", nargs=-1)
@click.option("--all", "everything", is_flag=True, help="Every dead letter.")
@service_option
@operator_client
def replay(client: Client, ids: tuple[str, ...], everything: bool, service: str | None) -> None:
    """Have messages tried again. One that fails again returns to the list."""
    if bool(ids) == everything:
        raise click.UsageError("Give either ids or --all.")
    letters = _letters(client, service, ids)
    for letter in letters:
        client.post(f"{_path(letter)}/replay")
    click.echo(f"Sent for another try: {len(letters)}.")


@command.command("discard")
@click.argument("ids", metavar="ID...", nargs=-1, required=True)
@service_option
@operator_client
def discard(client: Client, ids: tuple[str, ...], service: str | None) -> None:
    """Throw messages away for good."""
    letters = _letters(client, service, ids)
    for letter in letters:
        client.delete(_path(letter))
    click.echo(f"Thrown away: {len(letters)}.")


def _letters(client: Client, service: str | None, ids: Sequence[str] = ()) -> list[dict[str, Any]]:
    letters = [
        {"service": name, **letter}
        for name in ([service] if service else SERVICES)
        for letter in client.items(f"/v1/operator/{name}/dead-letters")
        if not ids or letter["id"] in ids
    ]
    if unknown := sorted(set(ids) - {letter["id"] for letter in letters}):
        raise click.ClickException(f"No dead letter has the id {unknown[0]!r}. Nothing was changed.")
    return letters


def _path(letter: dict[str, Any]) -> str:
    return f"/v1/operator/{letter['service']}/dead-letters/{quote(letter['id'], safe='')}"


def _printable(text: str) -> str:
    """An error can quote a player's text, which must not steer the operator's terminal."""
    return "".join(each if each.isprintable() else ascii(each)[1:-1] for each in text)
