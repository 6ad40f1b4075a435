"""Gives each service a role and a schema that no other can read, and applies its SQL files in order."""

import hashlib
from collections.abc import Collection, Iterable, Mapping
from pathlib import Path
from typing import Protocol
from urllib.parse import parse_qsl, quote, urlencode, urlsplit

import psycopg
from psycopg import sql

from rtff_shared.database import Db, connect

_PLUMBING = Path(__file__).parent / "sql"
_MIGRATION_LOCK = 0x52544646
# A frozen process must not keep its locks, and a request must not queue behind one for long.
_ROLE_SETTINGS = {
    "lock_timeout": "4s",
    "statement_timeout": "30s",
    "idle_in_transaction_session_timeout": "5s",
    "timezone": "UTC",
    "jit": "off",
}


class MigrationError(Exception):
    """The database cannot be brought up to date; the message says why."""


class HasMigrations(Protocol):
    @property
    def name(self) -> str: ...
    @property
    def migrations(self) -> Path: ...


def role_name(admin_url: str, service: str) -> str:
    """Roles belong to the whole server, so they carry the database's name."""
    options = psycopg.conninfo.conninfo_to_dict(admin_url)
    return f"{str(options.get('dbname') or options.get('user') or 'rtff')[:50]}_{service}"


def service_url(admin_url: str, service: str, password: str) -> str:
    parts = urlsplit(admin_url)
    options = psycopg.conninfo.conninfo_to_dict(admin_url)
    login = f"{quote(role_name(admin_url, service), safe='')}:{quote(password, safe='')}"
    database = quote(str(options.get("dbname") or options.get("user") or ""), safe="")
    kept = [pair for pair in parse_qsl(parts.query) if pair[0] not in ("user", "password", "dbname")]
    query = f"?{urlencode(kept, quote_via=quote)}" if kept else ""
    return f"{parts.scheme}://{login}@{parts.netloc.rpartition('@')[2]}/{database}{query}"


def migrate(
    admin_url: str,
    services: Iterable[HasMigrations],
    passwords: Mapping[str, str],
    only: Collection[str] | None = None,
) -> list[str]:
    """Safe to run again, and from two places at once. Returns the names of the files that it applied.

    `only` names the files to stop at, which makes the tables as an earlier version had them.
    """
    applied = []
    with connect(admin_url) as db:
        db.execute("SELECT pg_advisory_lock(%s)", (_MIGRATION_LOCK,))
        for service in services:
            role = role_name(admin_url, service.name)
            try:
                _provision(db, role, service.name, passwords[service.name])
            except psycopg.errors.InsufficientPrivilege as error:
                raise MigrationError(
                    "The database user must be able to create roles and schemas, "
                    f"since each service gets its own: {error.diag.message_primary}"
                ) from None
            files = {f"shared/{file.name}": file for file in sorted(_PLUMBING.glob("*.sql"))}
            files |= {
                f"{service.name}/{file.name}": file for file in sorted(service.migrations.glob("*.sql"))
            }
            if only is not None:
                files = {name: file for name, file in files.items() if name in only}
            applied += _apply(db, role, service.name, files)
    return applied


def _provision(db: Db, role: str, schema: str, password: str) -> None:
    found = db.execute("SELECT current_database(), (SELECT true FROM pg_roles WHERE rolname = %s)", (role,))
    database, exists = found.fetchall()[0]
    names = {"role": sql.Identifier(role), "schema": sql.Identifier(schema), "db": sql.Identifier(database)}
    # Hashed here, so that the password is in no server log.
    hashed = db.pgconn.encrypt_password(password.encode(), role.encode(), b"scram-sha-256").decode()
    with db.transaction():
        if not exists:
            db.execute(sql.SQL("CREATE ROLE {role} LOGIN; GRANT {role} TO CURRENT_USER").format(**names))
        db.execute(
            sql.SQL(
                "ALTER ROLE {role} PASSWORD {hashed}; GRANT CONNECT ON DATABASE {db} TO {role};"
                "CREATE SCHEMA IF NOT EXISTS {schema} AUTHORIZATION {role}"
            ).format(hashed=sql.Literal(hashed), **names)
        )
        for name, value in {**_ROLE_SETTINGS, "search_path": schema}.items():
            db.execute(
                sql.SQL("ALTER ROLE {role} SET {name} = {value}").format(
                    name=sql.Identifier(name), value=sql.Literal(value), **names
                )
            )


def _apply(db: Db, role: str, schema: str, files: Mapping[str, Path]) -> list[str]:
    with db.transaction():
        db.execute(
            sql.SQL("SET LOCAL ROLE {}; SET LOCAL search_path = {}").format(
                sql.Identifier(role), sql.Identifier(schema)
            )
        )
        db.execute(
            "CREATE TABLE IF NOT EXISTS migrations"
            " (name text PRIMARY KEY, sha256 text NOT NULL, applied_at timestamptz NOT NULL DEFAULT now())"
        )
        done = dict(db.execute("SELECT name, sha256 FROM migrations").fetchall())
        if unknown := sorted(done.keys() - files.keys()):
            raise MigrationError(f"A newer RTFF has used this database (it applied {unknown[0]}): upgrade.")
        for name, file in files.items():
            text = file.read_text(encoding="utf-8")
            digest = hashlib.sha256(text.encode()).hexdigest()
            if name not in done:
                db.execute(text.encode())
                db.execute("INSERT INTO migrations (name, sha256) VALUES (%s, %s)", (name, digest))
            elif done[name] != digest:
                raise MigrationError(f"The migration {name} has changed since this database applied it.")
    return [name for name in files if name not in done]
