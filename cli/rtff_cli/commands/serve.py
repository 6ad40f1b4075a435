"""`rtff serve`. It imports little: gevent must patch the standard library before a service is loaded."""

import gc
import os
import sys
from typing import TYPE_CHECKING

import click

from rtff_cli.processes import PROCESSES, load_service, service_of
from rtff_shared.settings import Settings

if TYPE_CHECKING:
    from rtff_shared.service import Service


@click.command("serve")
@click.argument("name", metavar="NAME", type=click.Choice([*PROCESSES, "nginx"]))
@click.option(
    "--listen",
    metavar="HOST:PORT",
    default="127.0.0.1:8000",
    envvar="RTFF_LISTEN",
    show_default=True,
    show_envvar=True,
    help="Where it answers. A worker answers only /healthz, /readyz and /metrics.",
)
def command(name: str, listen: str) -> None:
    """Run one process in the foreground.

    NAME is lobby, draft, scoring or feed followed by -api, -streams or -worker;
    or nginx, which expects each of the others at port 8000 of a host of that name, as under Compose.
    """
    if name == "nginx":
        from rtff_cli.front_door import container

        sys.exit(container.run(listen))

    # A bad setting is one line from here, and a traceback from inside gunicorn's worker.
    Settings.from_environment()
    service = service_of(name)
    if name.endswith("-worker"):
        os.environ["RTFF_WORKER_ADDRESS"] = listen
        loaded = _load(service)
        if service == "scoring":
            from rtff_scoring.games.totally_football.deck_files import decks_in_use

            decks_in_use()  # Bad decks must stop the worker now, not the first room that starts.
        loaded.run_worker()
        return

    from rtff_cli.web_server import WebServer

    if name.endswith("-api"):
        WebServer(listen, lambda: _load(service).api_app()).run()
    else:
        WebServer(listen, lambda: _load(service).streams_app(), serves_streams=True).run()


def _load(name: str) -> "Service":
    """Code is never garbage, so the collector is kept from looking through it, now and later."""
    gc.disable()
    service = load_service(name)
    gc.freeze()
    gc.enable()
    return service
