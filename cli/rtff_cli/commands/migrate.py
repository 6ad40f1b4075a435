import os

import click

from rtff_cli.database_errors import database_errors_in_one_line
from rtff_cli.processes import SERVICES, load_service, password_variable
from rtff_shared.migrations import migrate


@click.command("migrate")
def command() -> None:
    """Create or upgrade each service's database role and schema.

    `rtff up` and Compose do this at every start. RTFF_DATABASE_URL names an account that may create roles;
    RTFF_LOBBY_DATABASE_PASSWORD and its like for DRAFT, SCORING and FEED give the roles their passwords.
    """
    needed = ["RTFF_DATABASE_URL", *map(password_variable, SERVICES)]
    if missing := [name for name in needed if not os.environ.get(name)]:
        raise click.ClickException(f"Set {', '.join(missing)}.")
    passwords = {service: os.environ[password_variable(service)] for service in SERVICES}
    with database_errors_in_one_line():
        applied = migrate(os.environ["RTFF_DATABASE_URL"], map(load_service, SERVICES), passwords)
    click.echo(f"Applied {', '.join(sorted(set(applied)))}." if applied else "The database is up to date.")
