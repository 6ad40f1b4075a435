"""What a backup says of itself, and what a database holds."""

import msgspec
from psycopg import sql

from rtff_cli.processes import SERVICES
from rtff_shared.database import Db

MANIFEST = "manifest.json"
FORMAT = "rtff-backup/1"


class Table(msgspec.Struct, frozen=True):
    schema: str
    name: str
    columns: list[str]

    @property
    def member(self) -> str:
        return f"{self.schema}/{self.name}.tsv"

    @property
    def identifier(self) -> sql.Identifier:
        return sql.Identifier(self.schema, self.name)

    def copy(self, direction: sql.SQL) -> sql.Composed:
        columns = sql.SQL(", ").join(map(sql.Identifier, self.columns))
        return sql.SQL("COPY {} ({}) {}").format(self.identifier, columns, direction)


class Manifest(msgspec.Struct, frozen=True):
    format: str
    taken_at: str
    signing_key: str | None  # Without it, no guest's token would open their seat again.
    migrations: list[str]
    tables: list[Table]
    sequences: dict[str, int]
    other_signing_keys: tuple[str, ...] = ()


def tables_of(db: Db) -> list[Table]:
    """The services' tables, but for the unlogged ones and the list of migrations, which are made anew."""
    rows = db.execute(
        """
        SELECT nspname, relname, array_agg(attname::text ORDER BY attnum)
        FROM pg_class
        JOIN pg_namespace ON pg_namespace.oid = relnamespace
        JOIN pg_attribute ON attrelid = pg_class.oid AND attnum > 0 AND NOT attisdropped AND attgenerated = ''
        WHERE nspname = ANY(%s) AND relkind = 'r' AND relpersistence = 'p' AND relname <> 'migrations'
        GROUP BY 1, 2 ORDER BY 1, 2
        """,
        (list(SERVICES),),
    )
    return [Table(*row) for row in rows]


def use_portable_text(db: Db) -> None:
    db.execute(
        "SET client_encoding = 'UTF8'; SET datestyle = 'ISO'; SET intervalstyle = 'postgres';"
        "SET extra_float_digits = 3; SET statement_timeout = 0; SET search_path = ''"
    )
