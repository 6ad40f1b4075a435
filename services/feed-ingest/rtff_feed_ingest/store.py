"""Matches, their logs and their games, in PostgreSQL."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, NamedTuple

import msgspec
from psycopg.types.json import Jsonb

from rtff_feed_ingest.errors import UNKNOWN_MATCH
from rtff_feed_ingest.progress import Progress
from rtff_feed_ingest.sheets import kickoff_of
from rtff_shared.database import Db
from rtff_shared.match_log import Action, MatchEvent, Sheet
from rtff_shared.messages.matches import Coverage, MatchStatus

PUSHED, SIMULATED, REPLAY, OWN = "pushed", "simulated", "replay", "own"

COLUMNS = """
    sheet::text, progress::text, source, credit, speed, delay_seconds, postponed, held,
    version, batch, position, complete_until, last_event_at, self_timed, released_at, coverage
"""
_SHEET = msgspec.json.Decoder(Sheet)
_PROGRESS = msgspec.json.Decoder(Progress)
_EVENT: msgspec.json.Decoder[MatchEvent] = msgspec.json.Decoder(MatchEvent)


@dataclass(slots=True)
class StoredMatch:
    sheet: Sheet
    progress: Progress
    source: str
    credit: str | None = None
    speed: float = 1
    delay_seconds: float = 0
    postponed: bool = False
    held: bool = False
    version: int = 0
    batch: int = 0
    position: int = 0
    complete_until: float = 0
    last_event_at: float | None = None
    self_timed: bool = False
    released_at: float = 0
    coverage: Coverage | None = None

    @classmethod
    def of(cls, row: Sequence[Any]) -> "StoredMatch":
        """From a row that begins with `COLUMNS`."""
        match = cls(_SHEET.decode(row[0]), _PROGRESS.decode(row[1]), *row[2 : len(cls.__slots__)])
        match.coverage = match.coverage and msgspec.convert(match.coverage, Coverage)
        return match

    @property
    def id(self) -> str:
        return self.sheet.id

    @property
    def kickoff(self) -> datetime | None:
        return kickoff_of(self.sheet)

    @property
    def status(self) -> MatchStatus:
        progress = self.progress
        if progress.ending:
            return progress.ending
        if progress.suspended:
            return "suspended"
        if progress.period:
            return "live"
        return "postponed" if self.postponed else "scheduled"


class Logged(NamedTuple):
    position: int
    event: MatchEvent
    by_operator: bool
    accepted_at: datetime

    @classmethod
    def of(cls, row: Any) -> "Logged":
        return cls(row.position, _EVENT.decode(row.event), row.by_operator, row.accepted_at)


def find(db: Db, match_id: str) -> StoredMatch | None:
    row = db.execute(f"SELECT {COLUMNS} FROM matches WHERE id = %s", (match_id,)).fetchone()
    return row and StoredMatch.of(row)


def lock(db: Db, match_id: str, *, unless_busy: bool = False) -> StoredMatch | None:
    """The match, which until the commit nobody else can change."""
    wait = "SKIP LOCKED" if unless_busy else ""
    statement = f"SELECT {COLUMNS} FROM matches WHERE id = %s FOR NO KEY UPDATE {wait}"
    row = db.execute(statement, (match_id,)).fetchone()
    return row and StoredMatch.of(row)


def required(match: StoredMatch | None) -> StoredMatch:
    if match is None:
        raise UNKNOWN_MATCH()
    return match


def add(db: Db, match: StoredMatch) -> bool:
    """False if the id is taken."""
    added = db.execute(
        """
        INSERT INTO matches (id, source, sheet, credit, speed, delay_seconds, postponed, progress, status)
        VALUES (%s, %s, %s, %s, %s, %s, %s, %s, %s) ON CONFLICT DO NOTHING
        """,
        (
            match.id,
            match.source,
            Jsonb(match.sheet),
            match.credit,
            match.speed,
            match.delay_seconds,
            match.postponed,
            Jsonb(match.progress),
            match.status,
        ),
    )
    return added.rowcount == 1


def write(db: Db, match: StoredMatch) -> None:
    """Stores all that can change without an event."""
    db.execute(
        """
        UPDATE matches
        SET sheet = %s, kickoff = %s, delay_seconds = %s, postponed = %s, held = %s, released_at = %s,
            progress = %s, status = %s, version = %s, coverage = %s, updated_at = now()
        WHERE id = %s
        """,
        (
            Jsonb(match.sheet),
            match.kickoff,
            match.delay_seconds,
            match.postponed,
            match.held,
            match.released_at,
            Jsonb(match.progress),
            match.status,
            match.version,
            match.coverage and Jsonb(match.coverage),
            match.id,
        ),
    )


def write_batch(db: Db, match: StoredMatch, events: Sequence[MatchEvent], by_operator: bool) -> None:
    """Stores the events that end at `match.position`, and the progress that they made."""
    db.execute(
        """
        WITH logged AS (
            INSERT INTO match_events (match_id, position, id, event, by_operator)
            SELECT %(id)s, %(before)s + number, event->>'id', event::text, %(by_operator)s
            FROM json_array_elements(%(events)s::json) WITH ORDINALITY AS new (event, number)
        )
        UPDATE matches
        SET progress = %(progress)s, status = %(status)s, batch = %(batch)s, position = %(position)s,
            complete_until = %(complete_until)s, last_event_at = %(last_event_at)s,
            self_timed = %(self_timed)s, updated_at = CASE WHEN position < %(position)s
                THEN now() ELSE updated_at END
        WHERE id = %(id)s
        """,
        {
            "id": match.id,
            "before": match.position - len(events),
            "events": msgspec.json.encode(events).decode(),
            "by_operator": by_operator,
            "progress": Jsonb(match.progress),
            "status": match.status,
            "batch": match.batch,
            "position": match.position,
            "complete_until": match.complete_until,
            "last_event_at": match.last_event_at,
            "self_timed": match.self_timed,
        },
    )


def known_ids(db: Db, match_id: str, ids: Sequence[str]) -> set[str]:
    """Those of these ids that the log has. Ask once the match is locked."""
    rows = db.execute(
        # Planned afresh each time: a plan kept from when the log was short would walk all of it.
        """
        SELECT wanted FROM unnest(%s::text[]) AS wanted,
        LATERAL (SELECT FROM match_events WHERE id = wanted AND match_id = %s LIMIT 1) AS found
        """,
        (list(ids), match_id),
        prepare=False,
    )
    return {row.wanted for row in rows}


def read_log(db: Db, match_id: str, after: int = 0) -> list[Logged]:
    rows = db.execute(
        "SELECT * FROM match_events WHERE match_id = %s AND position > %s ORDER BY position",
        (match_id, after),
    )
    return [Logged.of(row) for row in rows]


def refold(db: Db, match: StoredMatch) -> None:
    """Works the match's progress out afresh from its log."""
    match.progress = Progress.at_kick_off(match.sheet)
    for line in read_log(db, match.id):
        match.progress.apply(line.event)


def recover_substitution_ids(db: Db, match: StoredMatch) -> None:
    """Release 0.1.0 did not store them."""
    if len(match.progress.substitution_ids) != len(match.progress.substitutions):
        refold(db, match)


def logged(db: Db, match_id: str, ids: list[str]) -> list[Logged]:
    rows = db.execute("SELECT * FROM match_events WHERE id = ANY(%s) AND match_id = %s", (ids, match_id))
    return [Logged.of(row) for row in rows]


def retracted_among(db: Db, match: StoredMatch, lines: list[Logged]) -> set[str]:
    """The ids of those that are actions and no longer stand."""
    actions = {line.event.id: (line.position, line.event) for line in lines if isinstance(line.event, Action)}
    earliest = min((line.position for line in lines), default=match.position)
    taken_back = {
        target
        for position, field in of_type(db, match.id, "retraction", after=earliest)
        if (target := field["retracts"]) in actions and actions[target][0] < position
    }
    chalked_off = {key for key, (_, event) in actions.items() if event.action == "goal"}
    return taken_back | (chalked_off - {each.id for each in match.progress.incidents})


def of_type(db: Db, match_id: str, kind: str, after: int) -> list[tuple[int, dict[str, Any]]]:
    """An event is stored with its type first, so the others need not be parsed."""
    return db.execute(
        "SELECT position, event::json FROM match_events"
        " WHERE match_id = %s AND position > %s AND starts_with(event, %s) ORDER BY position",
        (match_id, after, f'{{"type":"{kind}"'),
    ).fetchall()


def listed(db: Db, status: MatchStatus | None, after: tuple[float, str], limit: int) -> list[Any]:
    """Public matches that lobby knows, by `turn`: the waiting simulated match, then by kick-off."""
    return db.execute(
        f"""
        SELECT {COLUMNS}, turn FROM matches, LATERAL (
            SELECT CASE WHEN source = 'simulated' AND status = 'scheduled' THEN -1e10
                ELSE floor(extract(epoch FROM coalesce(kickoff, created_at))) END::bigint AS turn
        ) AS ordering
        WHERE source NOT IN ('replay', 'own') AND {"status = %(status)s" if status else "NOT over"}
            AND (turn, id) > (%(turn)s, %(id)s)
            -- Nobody asks after a match that no room chose, so its end is never heard of.
            AND (coverage->>'state' = 'unchosen' AND status <> 'postponed'
                AND kickoff < now() - interval '3 hours') IS NOT TRUE
            AND NOT EXISTS (SELECT FROM awaited_acks WHERE key = 'created/' || matches.id)
        ORDER BY turn, id LIMIT %(limit)s
        """,
        {"status": status, "turn": after[0], "id": after[1], "limit": limit},
    ).fetchall()


def note_game(db: Db, code: str, match_id: str, people: int = 0, locked_at: float | None = None) -> None:
    """A game's opening and its lock may arrive in either order."""
    db.execute(
        """
        INSERT INTO games SELECT %s, id, %s, %s FROM matches WHERE id = %s
        ON CONFLICT (code) DO UPDATE SET match_id = excluded.match_id,
            people = greatest(games.people, excluded.people),
            locked_at = greatest(games.locked_at, excluded.locked_at)
        """,
        (code, people, locked_at, match_id),
    )


def has_games(db: Db, match_id: str) -> bool:
    return db.execute("SELECT FROM games WHERE match_id = %s LIMIT 1", (match_id,)).rowcount == 1


def maker_of(db: Db, match: StoredMatch) -> str | None:
    if match.source != OWN:
        return None
    return str(
        db.execute("SELECT maker FROM own_matches WHERE match_id = %s", (match.id,)).fetchall()[0].maker
    )
