"""How the operator's commands find a running stack."""

import functools
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from rtff_cli.client import Client
from rtff_cli.launcher.folder import DataFolder

data_option = click.option(
    "--data",
    type=click.Path(file_okay=False, path_type=Path),
    default=".rtff",
    envvar="RTFF_DATA",
    show_default=True,
    show_envvar=True,
    help="The stack's data folder.",
)


def find_stack(url: str | None, token: str | None, data: Path) -> Client:
    if token is not None and not (token.isascii() and token.isprintable()):
        raise click.UsageError("The operator's token may hold only printable ASCII.")
    if url is None:
        running = DataFolder(data).running()
        if running is None:
            raise click.ClickException(
                f"No stack is running in {data}. Start one with `rtff up`, or name one with --data or --url."
            )
        return Client(running.local_url, token or running.operator_token, patience=10)
    if not url.startswith(("http://", "https://")):
        raise click.UsageError(f"The address {url!r} must begin with http:// or https://.")
    if token is None:
        # The folder's token goes only to the folder's own stack.
        running = DataFolder(data).running()
        if running is None or url.rstrip("/") not in (running.url, running.local_url):
            raise click.UsageError("With --url, give the operator's token in RTFF_OPERATOR_TOKEN or --token.")
        token = running.operator_token
    return Client(url, token, patience=10)


def stack_options(function: Callable[..., None]) -> Callable[..., None]:
    """The arguments of `find_stack`."""
    url = click.option(
        "--url", envvar="RTFF_URL", show_envvar=True, help="A stack's address, instead of --data."
    )
    token = click.option(
        "--token", envvar="RTFF_OPERATOR_TOKEN", show_envvar=True, help="The operator's token."
    )
    return url(token(data_option(function)))


def operator_client(function: Callable[..., None]) -> Callable[..., None]:
    """Give a command --url, --token and --data, and call it with the `client` that they describe."""

    @stack_options
    @functools.wraps(function)
    def command(*, url: str | None, token: str | None, data: Path, **arguments: Any) -> None:
        function(client=find_stack(url, token, data), **arguments)

    return command
