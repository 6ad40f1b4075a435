"""`rtff demo`: a whole game between bots, through the public API."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path

import click

from rtff_cli.client import Client
from rtff_cli.commands.feed import explained, match_option
from rtff_cli.commands.up import say
from rtff_cli.demo import rtff
from rtff_cli.launcher.plan import Plan
from rtff_cli.launcher.signals import interrupt_once
from rtff_cli.launcher.stack import Stack
from rtff_cli.operator import find_stack

_progress = partial(say, err=True)


@click.command()
@click.argument("paths", nargs=-1, type=click.Path(path_type=Path), metavar="[MATCH]...")
@match_option
@click.option("--game", type=click.Choice(["rtff", "totally-football"]), default="rtff", show_default=True)
@click.option("--json", "as_json", is_flag=True, help="Print only the record on standard output.")
@click.option(
    "--seconds",
    type=click.IntRange(0, 7200),
    help="How long RTFF's match takes.  [default: 30 in a terminal, else as little as possible]",
)
@click.option("--url", envvar="RTFF_URL", show_envvar=True, help="Play on this running stack.")
@click.option("--token", envvar="RTFF_OPERATOR_TOKEN", show_envvar=True, help="Its operator's token.")
@click.option(
    "--data",
    type=click.Path(file_okay=False, path_type=Path),
    help="Play on the stack running in this folder.",
)
def command(
    paths: tuple[Path, ...],
    match: str | None,
    game: str,
    as_json: bool,
    seconds: int | None,
    url: str | None,
    token: str | None,
    data: Path | None,
) -> None:
    """Watch four bots play a whole game over HTTP.

    MATCH is anything that `rtff feed convert` reads; without it the match is simulated. Unless it is told of
    a running stack, the demo starts its own and throws it away afterwards.
    """
    if game == "rtff":
        with explained():
            recording, credit = rtff.choose_match(paths, match)
    elif paths or match or seconds is not None:
        raise click.UsageError("MATCH, --match and --seconds are for RTFF. Totally Football needs none.")

    interrupt_once(_progress)
    with _operator(url, token, data) as client:
        if game == "rtff":
            rtff.play(client, recording, credit, seconds, as_json)
        else:
            from rtff_cli.demo import totally_football

            totally_football.play(client, as_json)


@contextmanager
def _operator(url: str | None, token: str | None, data: Path | None) -> Iterator[Client]:
    if url or data:
        with closing(find_stack(url, token, data or Path(os.environ.get("RTFF_DATA") or ".rtff"))) as client:
            yield client
        return
    # A stack that lives for a minute has no business spending a provider's quota.
    no_keys = {
        name: "" for name in os.environ if name.startswith("RTFF_") and name.endswith(("_KEY", "_TOKEN"))
    }
    with (
        tempfile.TemporaryDirectory(prefix="rtff-demo-") as folder,
        Stack(Plan(Path(folder), env=no_keys), _progress) as stack,
    ):
        yield stack.operator()
