import json
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import click

from rtff_cli.client import ApiError, Client
from rtff_cli.front_door.readiness import is_ready
from rtff_cli.launcher.folder import DataFolder
from rtff_cli.operator import find_stack, stack_options
from rtff_cli.processes import SERVICES

STUCK_OUTBOX_SECONDS = 30
LATE_DUEL_SECONDS = 5


@click.command("status")
@stack_options
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
def command(url: str | None, token: str | None, data: Path, as_json: bool) -> None:
    """Show each service's figures. Exits with 1 if something needs attention."""
    client = find_stack(url, token, data)
    client.patience = 0
    running = None if url else DataFolder(data).running()
    addresses = running.addresses if running else {}
    with ThreadPoolExecutor(16) as pool:
        figures = pool.map(lambda service: _figures(client, service), SERVICES)
        processes = dict(zip(addresses, pool.map(is_ready, addresses.values()), strict=True))
        services = dict(zip(SERVICES, figures, strict=True))
    troubles = [f"{name} is not ready." for name, ready in processes.items() if not ready]
    troubles += [trouble for name, found in services.items() for trouble in _troubles(name, found)]

    if as_json:
        report = {"url": client.url, "services": services, "processes": processes, "troubles": troubles}
        click.echo(json.dumps(report, indent=2))
    else:
        click.echo(f"RTFF at {running.url if running else client.url}")
        for name, found in services.items():
            click.secho(f"\n{name}", bold=True)
            for figure, value in (found or {}).items():
                click.echo(f"  {figure.replace('_', ' '):<28}{value:>12,.{0 if value == int(value) else 1}f}")
        if processes:
            click.echo(f"\n{sum(processes.values())} of {len(processes)} processes are ready.")
        click.secho("\n" + ("\n".join(troubles) or "All is well."), fg="red" if troubles else "green")
    sys.exit(1 if troubles else 0)


def _figures(client: Client, service: str) -> Any:
    try:
        return client.get(f"/v1/operator/{service}/status")["figures"]
    except ApiError as error:
        if error.status < 500:
            raise
        return None


def _troubles(service: str, figures: dict[str, float] | None) -> list[str]:
    if figures is None:
        return [f"{service} does not answer: its API or the database is down."]
    dead, age = figures["dead_letters"], figures["outbox_age_seconds"]
    # While the queue holds messages, the missing one may be among them.
    is_missing_a_batch = figures.get("held_batches") and figures.get("queue_depth") == 0
    lag = figures.get("duel_clock_lag_seconds", 0)
    checks = {
        f"{service} cannot reach the broker.": not figures["broker_up"],
        f"{service} has no worker to take its messages.": figures.get("queue_consumers") == 0,
        f"{service} has had a message unsent for {age:.0f} seconds.": age > STUCK_OUTBOX_SECONDS,
        f"{service} has dead letters ({dead:.0f}): see `rtff dead-letters list`.": dead > 0,
        "A match waits for a batch of events, which feed-worker should send again.": is_missing_a_batch,
        "Some shards have no scoring worker, so their streams stand still.": figures.get("shards_unowned"),
        f"Totally Football is {lag:.0f} seconds behind: add a scoring-worker.": lag > LATE_DUEL_SECONDS,
        "A match is under way and its feed is silent: see /console.": figures.get("stale_matches"),
    }
    return [trouble for trouble, found in checks.items() if found]
