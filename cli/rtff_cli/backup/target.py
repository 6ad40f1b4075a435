"""The database that a backup is taken from or restored to, while no stack runs in the data folder."""

from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager

import click

from rtff_cli.launcher.folder import DataFolder
from rtff_cli.launcher.ports import Ports
from rtff_cli.launcher.postgres import Postgres
from rtff_cli.launcher.supervisor import Supervisor


@contextmanager
def private_database(folder: DataFolder) -> Iterator[str]:
    """Holds the folder and runs its PostgreSQL, and nothing else. Gives the administrator's URL."""
    with ExitStack() as cleanup:
        ports = cleanup.enter_context(closing(Ports()))
        supervisor = cleanup.enter_context(
            closing(Supervisor(folder, lambda line: click.echo(line, err=True)))
        )
        supervisor.open()
        postgres = cleanup.enter_context(
            closing(Postgres(supervisor, ports.reserve(), folder.secrets().postgres))
        )
        postgres.start()
        yield postgres.url
