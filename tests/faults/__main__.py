"""The long fault test: `make faults`."""

import logging
import shutil
import tempfile
import time
from collections import Counter
from contextlib import nullcontext
from pathlib import Path

import click

from rtff_shared.logs import configure_logs
from tests.faults.cluster import clustered_stack
from tests.faults.faults import TWICE, Faults
from tests.faults.match_day import LONG, SHORT, MatchDay
from tests.faults.sabotage import SABOTAGES, SEEDS
from tests.support.stacks import running_stack


@click.command()
@click.option("--seed", "seeds", type=int, multiple=True, default=[1], help="May be given several times.")
@click.option("--short", is_flag=True, help="The run that CI makes.")
@click.option("--without", type=click.Choice(list(SABOTAGES)), help="Remove a safeguard, so that it fails.")
def main(seeds, short, without):
    """Play games on a private stack while breaking it. Exits with 1 if anything is lost or wrong."""
    # The test's own connections break all the time.
    configure_logs("faults", "error")
    logging.disable(logging.WARNING)
    size, faults = (SHORT, Faults.brief) if short else (LONG, Faults.thorough)
    if without:
        size, faults, seeds = SABOTAGES[without].size, lambda _: [], SEEDS
    folder = Path(tempfile.mkdtemp(prefix="rtff-faults-"))
    (folder / "records").mkdir()
    click.echo(f"The stack's logs and the rebuilt records are in {folder}, which is kept if a run fails.")
    with (
        running_stack(None, data=folder / "stack", counts=TWICE)
        if short or without
        else clustered_stack(folder, counts=TWICE) as stack,
        SABOTAGES[without].applied_to(stack) if without else nullcontext(),
    ):
        for seed in seeds:
            began = time.monotonic()
            evidence = MatchDay(stack, seed, size, folder / "records", _say).run(faults)
            click.echo(f"Seed {seed}: {len(evidence.faults)} faults in {time.monotonic() - began:.0f} s")
            kinds = Counter(f"faults: {fault}" for fault, _ in evidence.faults)
            for what, number in sorted((evidence.counts + kinds).items()):
                click.echo(f"{number:>10,} {what}")
            click.echo(f"{evidence.slowest_answer:>10.1f} seconds for the slowest answer")
            if evidence.findings:
                raise click.ClickException(f"Seed {seed} failed.\n{evidence.summary()}")
    shutil.rmtree(folder)
    click.echo("Nothing was lost, doubled or scored wrongly.")


def _say(line):
    click.echo(f"{time.strftime('%H:%M:%S', time.gmtime())} {line}")


main(prog_name="python -m tests.faults")
