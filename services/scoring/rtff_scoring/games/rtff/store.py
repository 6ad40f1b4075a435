"""The SQL of RTFF games and their matches."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import msgspec
from psycopg import sql
from psycopg.rows import tuple_row
from psycopg.types.json import Jsonb

from rtff_scoring.engine.rtff import Ruleset
from rtff_scoring.games.rtff.entries import StoredEntry, decode_entry, encode_entry
from rtff_scoring.games.rtff.rules import GameRules, known_versions
from rtff_shared.batches import Row, group_commit
from rtff_shared.database import Db
from rtff_shared.match_log import MatchEvent
from rtff_shared.messages.games import GameOpened, Manager
from rtff_shared.messages.matches import MatchUpdated

MOVED_CHANNEL = "moved"
"""Tells the workers, in the order of the commits, of each game's entry and each match's new head."""

_MATCH_LOCKS = 1  # As in the SQL function lock_game.
_decode_events = msgspec.json.Decoder(list[MatchEvent]).decode
_decode_entries = msgspec.json.Decoder(list[StoredEntry]).decode
_decode_managers = msgspec.json.Decoder(tuple[Manager, ...]).decode


class Heads(NamedTuple):
    """How far a game and its match have come, as of one instant."""

    match_id: str
    edition: int
    position: int
    complete_until: float
    revision: int
    archived: bool
    level_at: float | None
    """The last pulse of feed-ingest's by which all that it had accepted of the match was here."""
    renamings: int
    rules: GameRules


class GameHeader(msgspec.Struct, frozen=True):
    code: str
    room: str
    match_id: str
    managers: tuple[Manager, ...]
    members: tuple[str, ...]
    seed: str
    reserve_seed: str
    rules: GameRules
    renamings: int = 0
    """How many of the managers have deleted themselves."""


class NextEntry(Row):
    """An entry, and how far its game and match had come when the rules allowed it."""

    code: str
    match_id: str
    revision: int
    edition: int
    after: int
    entry: str


def lock_game(db: Db, code: str) -> None:
    db.execute("SELECT lock_game(%s)", (code,))


def lock_match(db: Db, match_id: str) -> Any:
    """Waits for the commands under way in all of the match's games, and gives its row, made if need be."""
    db.execute("SELECT pg_advisory_xact_lock(%s, hashtext(%s))", (_MATCH_LOCKS, match_id))
    return db.execute(
        """
        INSERT INTO matches (id) VALUES (%s) ON CONFLICT (id) DO UPDATE SET updated_at = now()
        RETURNING id, batch, position, at, occurred, complete_until, over, speed
        """,
        (match_id,),
    ).fetchone()


def heads_of(db: Db, codes: Sequence[str]) -> list[Heads | None]:
    which, values = _any_of(codes)
    rows = db.cursor(row_factory=tuple_row).execute(
        f"""
        SELECT code, match_id, edition, position, complete_until, revision, archived_at IS NOT NULL,
               (SELECT coalesce((behind ->> match_id)::float, sent_at) FROM feed_pulse),
               renamings, rules_version, house_rules::text
        FROM games JOIN matches ON matches.id = match_id WHERE code = {which}
        """,
        values,
    )
    found = {
        code: Heads._make((*rest, GameRules(version, house_rules)))
        for code, *rest, version, house_rules in rows.fetchall()
    }
    return [found.get(code) for code in codes]


def heads(db: Db, code: str) -> Heads | None:
    return heads_of(db, [code])[0]


def _any_of(codes: Sequence[str]) -> tuple[str, tuple[object]]:
    """PostgreSQL plans a query for a list anew each time, which costs more than reading one game."""
    return ("%s", (codes[0],)) if len(codes) == 1 else ("ANY(%s)", (list(codes),))


def match_row(db: Db, match_id: str) -> Any:
    return db.execute(
        "SELECT sheet, edition, postponed, held, speed, delay_seconds, position FROM matches"
        " WHERE id = %s AND sheet IS NOT NULL",
        (match_id,),
    ).fetchone()


def match_events(db: Db, match_id: str, after: int, upto: int) -> list[MatchEvent]:
    row = db.execute(
        "SELECT string_agg(event, ',' ORDER BY position) AS events FROM match_events"
        " WHERE match_id = %s AND position > %s AND position <= %s",
        (match_id, after, upto),
    ).fetchall()[0]
    return _decode_events(f"[{row.events or ''}]")


def games_with_entries(db: Db, codes: Sequence[str]) -> list[tuple[GameHeader, list[StoredEntry]]]:
    which, values = _any_of(codes)
    rows = db.execute(
        f"""
        SELECT code, room, match_id, managers::text, members, seed, reserve_seed,
               rules_version, house_rules::text, renamings,
               (SELECT string_agg(entry, ',' ORDER BY number) FROM game_entries WHERE code = games.code)
        FROM games WHERE code = {which}
        """,
        values,
    )
    return [
        (
            GameHeader(
                code,
                room,
                match_id,
                _decode_managers(managers),
                tuple(members),
                seed,
                reserve,
                GameRules(version, rules),
                renamings,
            ),
            _decode_entries(f"[{entries or ''}]"),
        )
        for code, room, match_id, managers, members, seed, reserve, version, rules, renamings, entries in rows
    ]


def entries_after(db: Db, revisions: Mapping[str, int]) -> Iterable[tuple[str, int, StoredEntry]]:
    """For each game, its entries above the given number, in order."""
    rows = db.execute(
        """
        SELECT code, number, entry FROM unnest(%s::text[], %s::integer[]) AS known (code, revision)
        JOIN game_entries USING (code) WHERE number > revision ORDER BY number
        """,
        (list(revisions), list(revisions.values())),
    )
    return [(code, number, decode_entry(entry)) for code, number, entry in rows]


_APPEND_ENTRY = "SELECT append_entry(%s, %s)"
APPEND_IF_UNCHANGED = group_commit("SELECT append_entries_if_unchanged(%s)")


def append_entry(db: Db, code: str, entry: StoredEntry) -> None:
    db.execute(_APPEND_ENTRY, (code, encode_entry(entry)))


def append_entries(db: Db, entries: Iterable[tuple[str, StoredEntry]]) -> None:
    db.cursor().executemany(_APPEND_ENTRY, [(code, encode_entry(entry)) for code, entry in entries])


def add_pending(db: Db, code: str, number: int, match_id: str, made_at: float) -> None:
    db.execute("INSERT INTO pending_commands VALUES (%s, %s, %s, %s)", (code, number, match_id, made_at))


def take_pending(db: Db, match_id: str, made_by: float) -> list[tuple[str, int, StoredEntry]]:
    """Removes the match's pending commands that were made by that time, and gives them, oldest first."""
    rows = db.execute(
        """
        WITH due AS (DELETE FROM pending_commands WHERE match_id = %s AND made_at <= %s RETURNING *)
        SELECT code, number, entry FROM due JOIN game_entries USING (code, number) ORDER BY made_at, number
        """,
        (match_id, made_by),
    )
    return [(code, number, decode_entry(entry)) for code, number, entry in rows]


def append_events(db: Db, match_id: str, after: int, events: Sequence[MatchEvent]) -> None:
    db.execute(
        "INSERT INTO match_events SELECT %s, %s + number, event"
        " FROM unnest(%s::text[]) WITH ORDINALITY AS new (event, number)",
        (match_id, after, [msgspec.json.encode(event).decode() for event in events]),
    )


def hold_batch(db: Db, match_id: str, number: int, batch: bytes) -> None:
    db.execute(
        "INSERT INTO held_batches VALUES (%s, %s, %s) ON CONFLICT DO NOTHING", (match_id, number, batch)
    )


def take_held_batch(db: Db, match_id: str, number: int) -> bytes | None:
    row = db.execute(
        "DELETE FROM held_batches WHERE match_id = %s AND number = %s RETURNING batch", (match_id, number)
    ).fetchone()
    return row and bytes(row.batch)


def move_match_head(db: Db, head: Mapping[str, Any]) -> None:
    db.execute(
        """
        UPDATE matches SET batch = %(batch)s, position = %(position)s, at = %(at)s, occurred = %(occurred)s,
                           complete_until = %(complete_until)s, over = %(over)s
        WHERE id = %(id)s
        """,
        head,
    )


def announce_match(db: Db, match_id: str, accepted_at: float) -> None:
    db.execute(
        "SELECT pg_notify(%s, concat_ws(' ', 'match', edition, position, %s::float, id))"
        " FROM matches WHERE id = %s",
        (f"scoring_{MOVED_CHANNEL}", accepted_at, match_id),
    )


def update_match(db: Db, update: MatchUpdated) -> None:
    db.execute(
        """
        UPDATE matches SET
            edition = edition + ((sheet, postponed, held, speed, delay_seconds) IS DISTINCT FROM
                (%(sheet)s, %(postponed)s, %(held)s, %(speed)s::float, %(delay)s::float))::integer,
            sheet = %(sheet)s, postponed = %(postponed)s, speed = %(speed)s, delay_seconds = %(delay)s,
            held = %(held)s, version = %(version)s
        WHERE id = %(id)s AND version < %(version)s
        """,
        {
            "id": update.sheet.id,
            "sheet": Jsonb(update.sheet),
            "postponed": update.status == "postponed",
            "held": update.held,
            "speed": update.speed,
            "delay": update.delay_seconds,
            "version": update.version,
        },
    )


def add_game(db: Db, opened: GameOpened, seed: str, ruleset: Ruleset) -> None:
    db.execute(
        "INSERT INTO games (code, room, match_id, managers, members, seed, rules_version, house_rules)"
        " VALUES (%s, %s, %s, %s, %s, %s, %s, %s) ON CONFLICT DO NOTHING",
        (
            opened.code,
            opened.room,
            opened.match_id,
            Jsonb(opened.managers),
            list(opened.members),
            seed,
            ruleset.version,
            Jsonb(ruleset.house_rules),
        ),
    )


def games_that_can_change(db: Db, match_id: str, if_reopened: bool) -> dict[GameRules, list[str]]:
    rows = db.execute(
        """
        SELECT rules_version, house_rules::text, array_agg(code ORDER BY code) FROM games
        LEFT JOIN (SELECT code, results FROM archived_games) AS archive USING (code)
        WHERE match_id = %s AND (archived_at IS NULL OR (%s AND results <> '[]'))
        GROUP BY 1, 2 ORDER BY count(*) DESC, 1, 2
        """,
        (match_id, if_reopened),
    )
    return {GameRules(version, house_rules): codes for version, house_rules, codes in rows}


def games_with_bots_due(db: Db, limit: int) -> list[str]:
    """In no order, so that two workers seldom want the same game."""
    rows = db.execute(
        """
        SELECT code FROM matches JOIN games ON match_id = matches.id AND bots_due_at <= at
        WHERE NOT over AND rules_version = ANY(%s) ORDER BY random() LIMIT %s
        """,
        (known_versions(), limit),
    )
    return [row.code for row in rows]


def start_bots(db: Db, code: str, due_at: float) -> None:
    db.execute("UPDATE games SET bots_due_at = %s WHERE code = %s", (due_at, code))


def claim_bots_turn(db: Db, code: str, pause: float) -> bool:
    claimed = db.execute(
        "UPDATE games SET bots_due_at = at + %s FROM matches"
        " WHERE code = %s AND matches.id = match_id AND bots_due_at <= at",
        (pause, code),
    )
    return claimed.rowcount == 1


def forget_older_than(db: Db, days: float) -> int:
    """Deletes some archived games, then the matches that no game needs. Returns how many games went."""
    age = {"seconds": days * 86_400}
    games = db.execute(
        """
        DELETE FROM games WHERE code IN (
            SELECT code FROM games WHERE archived_at < now() - make_interval(secs => %(seconds)s) LIMIT 500
        )
        """,
        age,
    )
    db.execute(
        """
        DELETE FROM matches WHERE id IN (
            SELECT id FROM matches WHERE over AND updated_at < now() - make_interval(secs => %(seconds)s)
            AND NOT EXISTS (SELECT FROM games WHERE match_id = matches.id) LIMIT 100
        )
        """,
        age,
    )
    return games.rowcount


def game_figures(db: Db) -> dict[str, float]:
    row = db.execute(
        """
        SELECT (SELECT count(*) FROM games WHERE archived_at IS NULL) AS live_games,
               (SELECT count(*) FROM pending_commands) AS pending_commands,
               (SELECT count(*) FROM held_batches) AS held_batches
        """
    ).fetchall()[0]
    return dict(row._asdict())


def audience(db: Db, code: str) -> Any:
    return db.execute("SELECT room, members FROM games WHERE code = %s", (code,)).fetchone()


def claim_game_to_archive(db: Db) -> Any:
    """Its `code` and `reopenings`. If `is_locked`, no event enters its match until the commit."""
    row = db.execute(
        """
        WITH claimed AS MATERIALIZED (
            SELECT code, match_id, reopenings FROM games
            WHERE archived_at IS NULL AND match_id IN (SELECT id FROM matches WHERE over)
            -- A round's draft is finished rather than cut short, so its lock is on its way.
            AND (revision > 0 OR NOT EXISTS (
                SELECT FROM round_tables WHERE code = games.code AND scores_after IS NOT NULL))
            AND rules_version = ANY(%s) LIMIT 1 FOR NO KEY UPDATE SKIP LOCKED
        )
        SELECT code, reopenings, pg_try_advisory_xact_lock_shared(%s, hashtext(match_id)) AS is_locked
        FROM claimed
        """,
        (known_versions(), _MATCH_LOCKS),
    )
    return row.fetchone()


def archive_game(db: Db, code: str, rules_version: int, results: object, parts: Mapping[str, bytes]) -> None:
    db.execute(
        """
        WITH game AS (UPDATE games SET archived_at = now(), bots_due_at = NULL WHERE code = %(code)s)
        INSERT INTO archived_games (code, rules_version, results, view, news, recap, record)
        VALUES (%(code)s, %(version)s, %(results)s, %(view)s, %(news)s, %(recap)s, %(record)s)
        """,
        {"code": code, "version": rules_version, "results": Jsonb(results), **parts},
    )


def reopen_games(db: Db, match_id: str) -> list[Any]:
    """Of a locked match. Gives the `code`, `room` and `reopenings` of each that is live again.

    A game whose draft the whistle cut short has no result to correct, and keeps its archive.
    """
    return db.execute(
        """
        WITH unarchived AS (
            DELETE FROM archived_games USING games
            WHERE games.code = archived_games.code AND match_id = %(id)s AND results <> '[]'
            RETURNING games.code
        )
        UPDATE games SET archived_at = NULL, reopenings = reopenings + 1,
                         bots_due_at = CASE WHEN managers @> '[{"bot": true}]' THEN 0 END
        WHERE match_id = %(id)s AND revision > 0
            AND (archived_at IS NULL OR code IN (SELECT code FROM unarchived))
        RETURNING code, room, reopenings
        """,
        {"id": match_id},
    ).fetchall()


def archived_part(db: Db, code: str, part: str) -> bytes | None:
    query = sql.SQL("SELECT {} FROM archived_games WHERE code = %s").format(sql.Identifier(part))
    row = db.execute(query, (code,), binary=True).fetchone()
    return row and bytes(row[0])


def folds_needed_by(db: Db, codes: Sequence[str]) -> set[tuple[str, GameRules]]:
    """Each of their matches, with each set of rules by which they play it."""
    rows = db.execute(
        "SELECT match_id, rules_version, house_rules::text FROM games WHERE code = ANY(%s)", (list(codes),)
    )
    return {(match_id, GameRules(version, house_rules)) for match_id, version, house_rules in rows}
