"""Followed matches, rooms' choices, season ratings and each provider's turns and plan, in PostgreSQL."""

from collections.abc import Mapping, Sequence
from dataclasses import astuple
from typing import Any

import msgspec
from psycopg.types.json import Jsonb

from rtff_feed_ingest.following.memory import Memory
from rtff_feed_ingest.following.plans import Plan
from rtff_feed_ingest.following.rationing import Chosen
from rtff_feed_ingest.following.schedule import LINE_UPS_FROM, RATINGS_FROM
from rtff_feed_ingest.providers.snapshots import Snapshot
from rtff_feed_ingest.store import COLUMNS, StoredMatch
from rtff_shared.database import Db
from rtff_shared.messages.games import MatchesChosen
from rtff_shared.messages.matches import Coverage

_OPEN = "followed_matches JOIN matches ON id = match_id WHERE source = %(provider)s AND NOT over AND NOT held"
_HAS_GAMES = "EXISTS (SELECT FROM games WHERE games.match_id = id)"
_CHOSEN_AT = "(SELECT min(chosen_at) FROM room_choices WHERE id = ANY(match_ids))"
_IS_CHOSEN = f"({_HAS_GAMES} OR {_CHOSEN_AT} IS NOT NULL)"
_MEMORY = msgspec.msgpack.Decoder(Memory)


def take_turn(db: Db, provider: str, now: float, until: float) -> Any:
    """The provider's row, unless it is too soon or another replica has the turn."""
    return db.execute(
        """
        INSERT INTO provider_turns AS turn VALUES (%s, %s)
        ON CONFLICT (provider) DO UPDATE SET not_before = excluded.not_before WHERE turn.not_before <= %s
        RETURNING *
        """,
        (provider, until, now),
    ).fetchone()


def end_turn(db: Db, provider: str, not_before: float, failures: int) -> None:
    statement = "UPDATE provider_turns SET not_before = %s, failures = %s WHERE provider = %s"
    db.execute(statement, (not_before, failures, provider))


def plan(db: Db, provider: str) -> Plan:
    statement = "SELECT is_free, quota_left, quota_limit, renews_at FROM provider_turns WHERE provider = %s"
    return Plan(*db.execute(statement, (provider,)).fetchone() or ())


def keep_plan(db: Db, provider: str, plan: Plan) -> None:
    db.execute(
        "UPDATE provider_turns SET (is_free, quota_left, quota_limit, renews_at) = (%s, %s, %s, %s)"
        " WHERE provider = %s",
        (*astuple(plan), provider),
    )


def note_choice(db: Db, choice: MatchesChosen) -> None:
    db.execute(
        """
        INSERT INTO room_choices AS was VALUES (%s, %s, %s) ON CONFLICT (room) DO UPDATE
        SET match_ids = excluded.match_ids, chosen_at = excluded.chosen_at
        WHERE was.chosen_at < excluded.chosen_at
        """,
        (choice.room, list(choice.match_ids), choice.chosen_at),
    )


def chosen(db: Db, provider: str) -> list[Chosen]:
    """The matches that have a room: those with games first, then in the order in which they were chosen."""
    rows = db.execute(
        f"""
        SELECT {COLUMNS}, fixture, memory, {_HAS_GAMES} AS has_games FROM {_OPEN} AND {_IS_CHOSEN}
        ORDER BY has_games DESC, {_CHOSEN_AT}, id
        """,
        {"provider": provider},
    )
    return [
        Chosen(StoredMatch.of(row), row.fixture, _MEMORY.decode(row.memory), row.has_games) for row in rows
    ]


def unchosen_without(db: Db, provider: str, coverage: Coverage) -> list[str]:
    rows = db.execute(
        f"SELECT id FROM {_OPEN} AND coverage IS DISTINCT FROM %(coverage)s AND NOT {_IS_CHOSEN}",
        {"provider": provider, "coverage": Jsonb(coverage)},
    )
    return [row.id for row in rows]


def list_again(db: Db, provider: str, leagues: Sequence[str], at: float) -> None:
    statement = "UPDATE provider_turns SET leagues = %s, list_at = %s WHERE provider = %s"
    db.execute(statement, (list(leagues), at, provider))


def worth_asking(db: Db, provider: str, now: float, most: int) -> list[Any]:
    """Those that are due, with a room first; then any others near or in play, which cost nothing more."""
    return db.execute(
        f"""
        SELECT match_id, fixture, due <= %(now)s AS is_due, {_IS_CHOSEN} AS is_chosen
        FROM {_OPEN} AND (due <= %(now)s OR status = 'live'
            OR status = 'scheduled' AND kickoff < to_timestamp(%(soon)s))
        ORDER BY is_due DESC, is_chosen DESC, due, match_id LIMIT %(most)s
        """,
        {"provider": provider, "now": now, "soon": now + LINE_UPS_FROM, "most": most},
    ).fetchall()


def next_due(db: Db, provider: str) -> float:
    """A free plan's matches go by `rationing`, and not by `due`."""
    row = db.execute(
        f"""
        SELECT greatest(not_before, least(list_at, (SELECT min(due) FROM {_OPEN} AND NOT is_free))) AS due
        FROM provider_turns WHERE provider = %(provider)s
        """,
        {"provider": provider},
    ).fetchall()[0]
    return float(row.due)


def add(db: Db, snapshot: Snapshot, due: float) -> None:
    db.execute(
        "INSERT INTO followed_matches VALUES (%s, %s, %s, %s, %s, %s)",
        (snapshot.sheet.id, snapshot.fixture, snapshot.season, list(snapshot.teams), due, _packed(Memory())),
    )


def recall(db: Db, match_id: str) -> Memory:
    """Ask once the match is locked."""
    rows = db.execute("SELECT memory FROM followed_matches WHERE match_id = %s", (match_id,), binary=True)
    return _MEMORY.decode(rows.fetchall()[0].memory)


def remember(db: Db, match_id: str, memory: Memory, due: float | None = None) -> None:
    statement = "UPDATE followed_matches SET memory = %s, due = coalesce(%s, due) WHERE match_id = %s"
    db.execute(statement, (_packed(memory), due, match_id))


def look_by(db: Db, match_id: str, time: float) -> None:
    db.execute(
        "UPDATE followed_matches SET due = %s WHERE match_id = %s AND due > %s", (time, match_id, time)
    )


def team_without_ratings(db: Db, provider: str, now: float) -> Any:
    """A `team` and its `season`, for the next match to kick off whose line-ups are still to come."""
    return db.execute(
        f"""
        SELECT team, season FROM (
            SELECT unnest(teams) AS team, season, kickoff FROM {_OPEN} AND status = 'scheduled'
                AND kickoff < to_timestamp(%(soon)s) AND sheet->'home'->'footballers'->0 IS NULL
        ) AS wanted
        WHERE NOT EXISTS (
            SELECT FROM season_ratings AS kept WHERE provider = %(provider)s AND fresh_until > %(now)s
                AND (kept.team, kept.season) = (wanted.team, wanted.season)
        )
        ORDER BY kickoff, team LIMIT 1
        """,
        {"provider": provider, "now": now, "soon": now + RATINGS_FROM},
    ).fetchone()


def keep_ratings(
    db: Db, provider: str, season: str, team: str, averages: Mapping[str, float], fresh_until: float
) -> None:
    db.execute(
        """
        INSERT INTO season_ratings AS kept VALUES (%s, %s, %s, %s, %s) ON CONFLICT (provider, season, team)
        DO UPDATE SET averages = kept.averages || excluded.averages, fresh_until = excluded.fresh_until
        """,
        (provider, season, team, Jsonb(averages), fresh_until),
    )


def ratings(db: Db, provider: str, snapshot: Snapshot) -> dict[str, float]:
    rows = db.execute(
        "SELECT averages FROM season_ratings WHERE provider = %s AND season = %s AND team = ANY(%s)",
        (provider, snapshot.season, list(snapshot.teams)),
    )
    return {footballer: average for row in rows for footballer, average in row.averages.items()}


def _packed(memory: Memory) -> bytes:
    return msgspec.msgpack.encode(memory)
