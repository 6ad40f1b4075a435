"""Takes a safeguard out of a running stack's database, to show that the test then fails."""

import re
from collections.abc import Callable
from contextlib import contextmanager
from dataclasses import dataclass

from rtff_cli.processes import SERVICES
from rtff_shared.database import connect
from tests.faults.match_day import ONE_ROUND, SMALL, Size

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


def _with_trigger(event, body):
    create = [
        "CREATE FUNCTION lobby.sabotage() RETURNS trigger LANGUAGE plpgsql"
        f" AS $$ BEGIN {body}; RETURN NEW; END $$",
        f"CREATE TRIGGER sabotage {event} EXECUTE FUNCTION lobby.sabotage()",
    ]
    return lambda stack: _altered(stack, create, ["DROP FUNCTION lobby.sabotage CASCADE"])


# As if a worker had died between seating the tables and noting that it had.
_without_whole_start = _with_trigger(
    "BEFORE UPDATE ON lobby.rounds FOR EACH ROW WHEN (OLD.started_at IS NULL AND NEW.status = 'playing')",
    "NEW.status := OLD.status; NEW.due_at := now()",
)
# As if a round's end had gone into the season twice.
_without_single_result = _with_trigger(
    "AFTER UPDATE ON lobby.rounds FOR EACH ROW WHEN (OLD.finished_at IS NULL AND NEW.status = 'finished')",
    """
    INSERT INTO lobby.rounds (id, club, status, title, kind, choices, draft_at, finished_at)
    SELECT reverse(id), club, status, title, kind, choices, draft_at, finished_at
    FROM lobby.rounds WHERE id = NEW.id;
    INSERT INTO lobby.round_results
    SELECT reverse(round), manager, total, place FROM lobby.round_results WHERE round = NEW.id
    """,
)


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
    size: Size = SMALL


SABOTAGES = {
    "match-lock": Sabotage(_without_match_lock, caught_by="audit"),
    "inbox": Sabotage(_without_key("inbox", "id"), caught_by="messages"),
    "whole-start": Sabotage(_without_whole_start, caught_by="rounds", size=ONE_ROUND),
    "single-result": Sabotage(_without_single_result, caught_by="rounds", size=ONE_ROUND),
}
