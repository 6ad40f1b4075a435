from collections.abc import Iterable
from pathlib import Path

import click

from rtff_cli.launcher.folder import DataFolder, Running
from rtff_cli.launcher.scaling import ask_to_scale
from rtff_cli.operator import data_option


def parse_counts(pairs: Iterable[str]) -> dict[str, int]:
    counts = {}
    for pair in pairs:
        name, _, count = pair.partition("=")
        if not count.isdecimal() or len(count) > 6:
            raise click.UsageError(f"{pair!r} is not of the form NAME=N, such as scoring-worker=3.")
        counts[name] = int(count)
    return counts


def describe(running: Running, names: Iterable[str]) -> str:
    return (
        f"The stack at {running.url} now runs " + ", ".join(f"{running.counts[n]} {n}" for n in names) + "."
    )


@click.command("scale")
@click.argument("pairs", metavar="NAME=N...", nargs=-1, required=True)
@data_option
def command(pairs: tuple[str, ...], data: Path) -> None:
    """Add or remove processes of a running stack.

    For example: rtff scale scoring-worker=3 scoring-streams=2
    """
    counts = parse_counts(pairs)
    click.echo(describe(ask_to_scale(DataFolder(data), counts), counts))
