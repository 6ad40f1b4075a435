"""`python -m benchmarks`: runs the timed benchmarks, one at a time. Nothing else should be running."""

import json
import os
import platform
import sys
import time
import traceback
from collections.abc import Callable
from pathlib import Path

import click

from benchmarks import club_round, duels, forecast
from benchmarks.chart import CHARTED, draw_chart
from benchmarks.scale import recovery, requests, saturday, worker
from benchmarks.scale.figures import Figures
from benchmarks.tables import with_headline, with_tables
from rtff_cli.launcher.limits import raise_file_limit

BENCHMARKS: dict[str, Callable[[float], Figures]] = {
    "saturday": saturday.saturday,
    "saturday-30k": saturday.saturday_with_30_000_phones,
    "sixtieth-minute": saturday.sixtieth_minute,
    "reconnection": recovery.reconnection,
    "takeover": recovery.takeover,
    "10k-games": worker.ten_thousand_games,
    "requests": requests.against_flask,
    "club-round": club_round.run,
    "duels": duels.run,
    "forecast": forecast.run,
}


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(list(BENCHMARKS)))
@click.option("--scale", type=click.FloatRange(0.01, 1), default=1.0, help="A share of the full load.")
@click.option("--docs", is_flag=True, help="Put the figures in docs/ (JSON, table and chart) and the README.")
def main(names: tuple[str, ...], scale: float, docs: bool) -> None:
    """Prints the figures of the named benchmarks, or of all the timed ones, as JSON."""
    if docs and scale != 1:
        raise click.UsageError("The docs hold only figures of the full load.")
    raise_file_limit()
    results: Figures = {"machine": _machine()}
    chosen = names or [name for name in BENCHMARKS if name != "forecast"]
    for name in chosen:
        click.echo(f"{time.strftime('%X')} {name} ...", err=True)
        try:
            results[name] = BENCHMARKS[name](scale)
        except Exception:
            traceback.print_exc()
        else:
            if docs:
                _publish(results)
    json.dump(results, sys.stdout, indent=2)
    click.echo()
    if failed := [name for name in chosen if name not in results]:
        raise click.ClickException(f"These failed, and their figures are not renewed: {', '.join(failed)}.")


def _publish(results: Figures) -> None:
    folder = Path(__file__).parent.parent / "docs"
    file = folder / "benchmarks.json"
    everything = (json.loads(file.read_text()) if file.exists() else {}) | results
    file.write_text(json.dumps(everything, indent=2) + "\n")
    page = folder / "performance.md"
    page.write_text(with_tables(page.read_text(), everything))
    if "saturday" in results:
        readme = folder.parent / "README.md"
        readme.write_text(with_headline(readme.read_text(), results["saturday"]))
    if everything.keys() >= CHARTED:
        (folder / "images" / "benchmarks.svg").write_text(draw_chart(everything))


def _machine() -> Figures:
    lines = Path("/proc/cpuinfo").read_text().splitlines()
    model = next((line.partition(":")[2].strip() for line in lines if line.startswith("model name")), None)
    return {
        "cores": os.cpu_count(),
        "processor": model or platform.machine(),
        "python": platform.python_version(),
    }


if __name__ == "__main__":
    main()
