"""Takes a safeguard out of a running stack's database, to show that the test then fails."""

import re
from collections.abc import Callable
from contextlib import contextmanager
from dataclasses import dataclass

from rtff_cli.processes import SERVICES
from rtff_shared.database import connect

SEEDS = range(1, 9)
"""A match without the lock may go right by luck, so these are tried until one goes wrong."""
_MATCH_LOCK = r"pg_(try_)?advisory_xact_lock_shared\("


@contextmanager
def _without_match_lock(stack):
    """A command still locks its game, but no longer keeps events out of its match."""
    with connect(stack.database_url()) as db:
        found = db.execute(
            "SELECT pg_get_functiondef(oid) FROM pg_proc"
            " WHERE pronamespace = 'scoring'::regnamespace AND prosrc ~ %s",
            (_MATCH_LOCK,),
        )
        functions = [text for (text,) in found]
    assert functions, "scoring no longer takes the match's lock in an SQL function"
    with _altered(stack, [re.sub(_MATCH_LOCK, "0 = num_nulls(", text) for text in functions], functions):
        yield


def _without_key(table, column):
    """With no primary key, the table takes every copy for the first."""
    tables = [f"{service}.{table}" for service in SERVICES]
    changes = [f"ALTER TABLE {each} DROP CONSTRAINT {table}_pkey" for each in tables]
    repairs = [
        f"""
        LOCK {each};
        DELETE FROM {each} AS copy USING {each} AS first
        WHERE copy.{column} = first.{column} AND copy.ctid > first.ctid;
        ALTER TABLE {each} ADD PRIMARY KEY ({column})
        """
        for each in tables
    ]
    return lambda stack: _altered(stack, changes, repairs)


@contextmanager
def _altered(stack, changes, repairs):
    def run(statements):
        with connect(stack.database_url()) as db:
            for statement in statements:
                db.execute(statement)

    run(changes)
    try:
        yield
    finally:
        run(repairs)


@dataclass(frozen=True)
class Sabotage:
    applied_to: Callable
    caught_by: str
    """The check that must fail."""


SABOTAGES = {
    "match-lock": Sabotage(_without_match_lock, caught_by="audit"),
    "inbox": Sabotage(_without_key("inbox", "id"), caught_by="messages"),
}
