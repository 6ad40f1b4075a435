import click

from rtff_cli.client import Client
from rtff_cli.operator import operator_client
from rtff_shared.text import tidy

_PATH = "/v1/operator/lobby/operators"


@click.group("operators")
def command() -> None:
    """Give each operator a token of their own, which the log of acts names."""


@command.command("add")
@click.argument("name")
@operator_client
def add(client: Client, name: str) -> None:
    """Print a token for NAME. It is shown this once."""
    added = client.post(_PATH, {"name": name})
    click.echo(f"{added['name']}'s token, until {added['expires_at'][:10]}:", err=True)
    click.echo(added["token"])


@command.command("list")
@operator_client
def list_operators(client: Client) -> None:
    """Show who has a token, and until when."""
    lines = [f"{each['expires_at'][:10]}  {each['name']}" for each in client.items(_PATH)]
    click.echo("\n".join(lines) or "No operator has a token of their own.")


@command.command("revoke")
@click.argument("name")
@operator_client
def revoke(client: Client, name: str) -> None:
    """End NAME's token."""
    found = next((each for each in client.items(_PATH) if each["name"].lower() == tidy(name).lower()), None)
    if found is None:
        raise click.ClickException(f"No operator is called {name!r}. `rtff operators list` names them.")
    client.delete(f"{_PATH}/{found['id']}")
    click.echo(f"{found['name']}'s token stops working within five seconds.")
