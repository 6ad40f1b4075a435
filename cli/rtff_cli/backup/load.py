"""Puts a backup into a database that holds no games."""

import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import IO

import click
import msgspec
from psycopg import sql

from rtff_cli.backup.manifest import FORMAT, MANIFEST, Manifest, tables_of, use_portable_text
from rtff_cli.backup.resend import resend_unhandled
from rtff_cli.processes import SERVICES, load_service
from rtff_shared.database import Db, connect
from rtff_shared.migrations import migrate


@contextmanager
def open_backup(file: IO[bytes]) -> Iterator[tuple[zipfile.ZipFile, Manifest]]:
    """Reads all of it first, so that damage is found before anything is changed."""
    try:
        archive = zipfile.ZipFile(file)
        manifest = msgspec.json.decode(archive.read(MANIFEST), type=Manifest)
        whole = archive.testzip() is None and all(archive.getinfo(table.member) for table in manifest.tables)
    except (zipfile.BadZipFile, zlib.error, KeyError, EOFError, OSError, RuntimeError, ValueError):
        whole = False
    if not whole:
        raise click.ClickException(
            "This file is not a backup made by `rtff backup`, or it is damaged or cut short."
        )
    if manifest.format != FORMAT:
        raise click.ClickException(f"This backup's format is {manifest.format!r}: it needs a newer RTFF.")
    with archive:
        yield archive, manifest


def load(archive: zipfile.ZipFile, manifest: Manifest, admin_url: str, passwords: Mapping[str, str]) -> int:
    """All the rows or none. Returns how many messages were inside the broker, and will be sent again."""
    services = [load_service(name) for name in SERVICES]
    with connect(admin_url) as db:
        use_portable_text(db)
        _clear_unused_schemas(db)
        # The tables are made as they were then, filled, and only afterwards brought up to date.
        applied = migrate(admin_url, services, passwords, only=manifest.migrations)
        if unknown := sorted(set(manifest.migrations) - set(applied)):
            raise click.ClickException(f"A newer RTFF made this backup (it has {unknown[0]}): upgrade first.")
        with db.transaction():
            with _checks_put_off(db):
                for table in manifest.tables:
                    db.execute(sql.SQL("TRUNCATE {}").format(table.identifier))
                    with (
                        archive.open(table.member) as member,
                        db.cursor().copy(table.copy(sql.SQL("FROM STDIN"))) as rows,
                    ):
                        while block := member.read(1 << 20):
                            rows.write(block)
            for sequence, value in manifest.sequences.items():
                db.execute("SELECT setval(%s, %s)", (sequence, value))
            resent = resend_unhandled(db)
        db.execute(sql.SQL("ANALYZE {}").format(sql.SQL(", ").join(t.identifier for t in manifest.tables)))
    migrate(admin_url, services, passwords)
    return resent


def _clear_unused_schemas(db: Db) -> None:
    for table in tables_of(db):
        if db.execute(sql.SQL("SELECT FROM {} LIMIT 1").format(table.identifier)).rowcount:
            raise click.ClickException(
                "This database is in use, and a restore overwrites nothing. "
                "Restore into a new --data folder or an empty database."
            )
    db.execute(
        sql.SQL("DROP SCHEMA IF EXISTS {} CASCADE").format(sql.SQL(", ").join(map(sql.Identifier, SERVICES)))
    )


@contextmanager
def _checks_put_off(db: Db) -> Iterator[None]:
    """Lets tables be filled in any order: foreign keys are checked at the end, and triggers stay quiet."""
    changes = db.execute(
        """
        SELECT format('ALTER TABLE %%s DROP CONSTRAINT %%I', conrelid::regclass, conname) AS suspend,
               format('ALTER TABLE %%s ADD CONSTRAINT %%I %%s',
                      conrelid::regclass, conname, pg_get_constraintdef(oid)) AS resume
        FROM pg_constraint WHERE contype = 'f' AND connamespace::regnamespace::text = ANY(%(schemas)s)
        UNION ALL
        SELECT format('ALTER TABLE %%s DISABLE TRIGGER %%I', tgrelid::regclass, tgname),
               format('ALTER TABLE %%s ENABLE TRIGGER %%I', tgrelid::regclass, tgname)
        FROM pg_trigger JOIN pg_class ON pg_class.oid = tgrelid
        WHERE NOT tgisinternal AND relnamespace::regnamespace::text = ANY(%(schemas)s)
        """,
        {"schemas": list(SERVICES)},
    ).fetchall()
    for suspend, _ in changes:
        db.execute(suspend)
    yield
    for _, resume in changes:
        db.execute(resume)
