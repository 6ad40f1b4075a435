from collections.abc import Iterator
from contextlib import contextmanager

import click
import psycopg

from rtff_shared.migrations import MigrationError


@contextmanager
def database_errors_in_one_line() -> Iterator[None]:
    try:
        yield
    except MigrationError as error:
        raise click.ClickException(str(error)) from None
    except psycopg.ProgrammingError as error:
        # With no SQLSTATE it is libpq's complaint about the URL, which quotes it, password and all.
        reason = " ".join(str(error).split()) if error.sqlstate else "RTFF_DATABASE_URL is not a valid URL."
        raise click.ClickException(f"PostgreSQL: {reason}") from None
    except psycopg.Error as error:
        raise click.ClickException(f"PostgreSQL: {' '.join(str(error).split())}") from None
