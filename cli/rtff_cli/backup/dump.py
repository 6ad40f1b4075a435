"""Writes a backup. Safe while games are being played."""

import zipfile
from typing import IO

import click
import msgspec
from psycopg import sql

from rtff_cli.backup.manifest import FORMAT, MANIFEST, Manifest, tables_of, use_portable_text
from rtff_cli.processes import SERVICES
from rtff_shared.clock import iso, now
from rtff_shared.database import Db, connect


def dump(admin_url: str, signing_key: str | None, other_keys: tuple[str, ...], output: IO[bytes]) -> Manifest:
    with connect(admin_url) as db, db.transaction():
        # One snapshot of all four schemas, so that each outbox agrees with every inbox.
        db.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
        use_portable_text(db)
        tables = tables_of(db)
        if {table.schema for table in tables} != set(SERVICES):
            raise click.ClickException("RTFF has never run on this database, so there is nothing to back up.")
        manifest = Manifest(
            FORMAT, iso(now()), signing_key, _migrations(db), tables, _sequences(db), other_keys
        )
        with zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED, compresslevel=3) as archive:
            for table in tables:
                with (
                    archive.open(table.member, "w", force_zip64=True) as member,
                    db.cursor().copy(table.copy(sql.SQL("TO STDOUT"))) as rows,
                ):
                    for row in rows:
                        member.write(row)
            # Last, so that a backup that failed part-way is never taken for a whole one.
            archive.writestr(MANIFEST, msgspec.json.format(msgspec.json.encode(manifest)))
    return manifest


def _migrations(db: Db) -> list[str]:
    query = sql.SQL("SELECT name FROM {}.migrations")
    return sorted({row.name for each in SERVICES for row in db.execute(query.format(sql.Identifier(each)))})


def _sequences(db: Db) -> dict[str, int]:
    rows = db.execute(
        "SELECT quote_ident(schemaname) || '.' || quote_ident(sequencename), last_value FROM pg_sequences"
        " WHERE schemaname = ANY(%s) AND last_value IS NOT NULL",
        (list(SERVICES),),
    )
    return dict(rows.fetchall())
