import os

import click
import psycopg

from rtff_cli.processes import SERVICES, load_service, password_variable
from rtff_shared.migrations import MigrationError, migrate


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
    try:
        migrate(os.environ["RTFF_DATABASE_URL"], [load_service(service) for service in SERVICES], passwords)
    except MigrationError as error:
        raise click.ClickException(str(error)) from None
    except psycopg.Error as error:
        raise click.ClickException(f"PostgreSQL: {' '.join(str(error).split())}") from None
    click.echo("The database is up to date.")
