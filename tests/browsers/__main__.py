"""`make browsers-check`: both games, in the browsers that the tests do not drive."""

import tempfile
from itertools import product
from pathlib import Path

import click

from tests.browsers import games
from tests.browsers.engines import ENGINES
from tests.browsers.phone import Phone
from tests.support.servers import open_servers
from tests.support.stacks import running_stack


@click.command()
@click.option("--screenshots", type=click.Path(file_okay=False, path_type=Path), help="Where to keep them.")
@click.argument("engines", nargs=-1, type=click.Choice(list(ENGINES)))
def main(screenshots, engines):
    """Play a game of each kind in WebKit and in Firefox. Exits with 1 on a fault of script or layout."""
    screenshots = screenshots or Path(tempfile.mkdtemp(prefix="rtff-browsers-"))
    click.echo(f"A picture of each screen goes in {screenshots}")
    faults = []
    with open_servers() as servers, running_stack(servers) as stack:
        for engine, game in product(engines or ENGINES, (games.rtff, games.totally_football)):
            with ENGINES[engine]() as driver:
                phone = Phone(driver, stack.url, screenshots / engine / game.__name__)
                try:
                    game(phone, stack)
                except Exception:
                    phone.picture("stuck")
                    raise
                played = f"{engine} {driver.capabilities['browserVersion']}, {game.__name__}"
            click.echo(f"{played}: played to the end, {len(phone.screens)} screens checked")
            faults += [f"{played}, {fault}" for fault in phone.faults]
    if faults:
        raise click.ClickException("\n".join(faults))


main(prog_name="python -m tests.browsers")
