from collections.abc import Sequence

import msgspec
from psycopg.types.json import Jsonb

from rtff_lobby import errors
from rtff_lobby.model import MatchSummary
from rtff_shared import outbox
from rtff_shared.database import Db
from rtff_shared.messages.games import MatchesChosen

_SAVE = """
    INSERT INTO matches
        (id, version, home, away, kickoff, competition, status, has_line_ups, starters, private, speed,
         coverage, maker)
    VALUES (%(id)s, %(version)s, %(home)s, %(away)s, %(kickoff)s, %(competition)s, %(status)s,
            %(has_line_ups)s, %(starters)s, %(private)s, %(speed)s, %(coverage)s, %(maker)s)
    ON CONFLICT (id) DO UPDATE
    SET (version, home, away, kickoff, competition,
         status, has_line_ups, starters, private, speed, coverage, updated_at)
      = (excluded.version, excluded.home, excluded.away, excluded.kickoff, excluded.competition,
         excluded.status, excluded.has_line_ups, excluded.starters, excluded.private, excluded.speed,
         excluded.coverage, now())
    WHERE matches.version < excluded.version
"""
# Shared locks, so that news of these matches either is already here or will find the room that chose them.
_LOCK_FOR_SHARE = """
    SELECT to_jsonb(matches) AS match FROM matches
    WHERE id = ANY(%s) AND (maker IS NULL OR maker = %s OR EXISTS (
        SELECT FROM room_matches JOIN rooms ON code = room WHERE match_id = matches.id AND host = %s))
    ORDER BY id FOR SHARE
"""
# The only conflict left after the caller's checks is a replay that another room, or a round, has taken.
_ATTACH = """
    INSERT INTO room_matches (room, match_id, exclusive) SELECT %(room)s, %(match)s, %(private)s
    WHERE NOT (%(private)s AND EXISTS (SELECT FROM rounds WHERE match_id = %(match)s AND status <> 'void'))
    ON CONFLICT DO NOTHING
"""
_FOLLOWED = """
    SELECT extract(epoch FROM clock_timestamp())::float AS now, ARRAY(
        SELECT id FROM room_matches JOIN matches ON id = match_id WHERE room = %s AND coverage IS NOT NULL
    ) AS ids
"""


def lock(db: Db, match_id: str) -> MatchSummary | None:
    row = db.execute(
        "SELECT to_jsonb(matches) AS match FROM matches WHERE id = %s FOR NO KEY UPDATE", (match_id,)
    ).fetchone()
    return row and msgspec.convert(row.match, MatchSummary)


def save(db: Db, match: MatchSummary, version: int) -> bool:
    """False if this version, or a later one, is already here."""
    values = msgspec.structs.asdict(match) | {"coverage": match.coverage and Jsonb(match.coverage)}
    return db.execute(_SAVE, {**values, "version": version}).rowcount == 1


def lock_for_share(db: Db, match_ids: Sequence[str], guest: str) -> list[MatchSummary]:
    """These matches, in this order, if the guest may know of them. Call it before locking a room."""
    rows = db.execute(_LOCK_FOR_SHARE, (list(match_ids), guest, guest)) if match_ids else ()
    found = {row.match["id"]: msgspec.convert(row.match, MatchSummary) for row in rows}
    for match_id in match_ids:
        if match_id not in found:
            raise errors.UNKNOWN_MATCH(f"No match has the id {match_id!r}.")
    return [found[match_id] for match_id in match_ids]


def lock_for_round(db: Db, match_id: str, guest: str) -> MatchSummary:
    """Not shared, since no index keeps a round and a room from taking one replay at once."""
    lock(db, match_id)
    return lock_for_share(db, [match_id], guest)[0]


def attach_to_table(db: Db, room: str, match: MatchSummary, is_first: bool) -> None:
    """A round's tables share even a replay, which the first holds against other rooms."""
    statement = "INSERT INTO room_matches (room, match_id, exclusive) VALUES (%s, %s, %s)"
    db.execute(statement, (room, match.id, match.private and is_first))


def attach(db: Db, room: str, matches: Sequence[MatchSummary]) -> None:
    for match in matches:
        if match.is_over:
            raise errors.MATCH_OVER(f"{match.title} is over. Choose a match that has not finished.")
        if not db.execute(_ATTACH, {"room": room, "match": match.id, "private": match.private}).rowcount:
            raise errors.MATCH_TAKEN(
                "A match scored by its room has one room, and this one has it. Make a new match."
                if match.maker
                else "A replay serves one game, and this one has its room. Make a new replay."
            )
    if any(match.coverage for match in matches):
        report_choice(db, room)


def report_choice(db: Db, room: str) -> None:
    now, followed = db.execute(_FOLLOWED, (room,)).fetchall()[0]
    outbox.send(db, MatchesChosen(room, tuple(followed), now))


def report_earlier_choices(db: Db, match_id: str) -> None:
    """For rooms that chose the match before it was known to be a live provider's, as all of 0.1.0's did."""
    statement = """
        SELECT code FROM rooms JOIN room_matches ON room = code WHERE match_id = %s AND status <> 'closed'
        ORDER BY code FOR NO KEY UPDATE OF rooms
    """
    for row in db.execute(statement, (match_id,)).fetchall():
        report_choice(db, row.code)


def detach_all(db: Db, room: str) -> None:
    _withdraw_choice(db, room)
    db.execute("DELETE FROM room_matches WHERE room = %s", (room,))


def release(db: Db, room: str) -> None:
    """A closed room's replays may serve another, and no requests are spent on its matches."""
    _withdraw_choice(db, room)
    db.execute("UPDATE room_matches SET exclusive = false WHERE room = %s", (room,))


def _withdraw_choice(db: Db, room: str) -> None:
    now, followed = db.execute(_FOLLOWED, (room,)).fetchall()[0]
    if followed:
        outbox.send(db, MatchesChosen(room, (), now))


def has_had_own_match(db: Db, room: str) -> bool:
    noted = db.execute(
        """
        UPDATE rooms SET has_had_own_match = true WHERE code = %s AND (has_had_own_match OR EXISTS (
            SELECT FROM room_matches JOIN matches ON id = match_id WHERE room = code AND maker IS NOT NULL))
        """,
        (room,),
    )
    return noted.rowcount == 1


def replace_with_copy(db: Db, room: str, game: str, original: str, copy: str, maker: str) -> None:
    """Feed-ingest's first word of the copy will take the place of this row."""
    db.execute(
        """
        WITH copied AS (
            INSERT INTO matches (id, maker, version, private, speed,
                                 home, away, kickoff, competition, status, has_line_ups, starters)
            SELECT %(copy)s, %(maker)s, 0, true, 1,
                   home, away, kickoff, competition, status, has_line_ups, starters
            FROM matches WHERE id = %(original)s
        ), attached AS (
            UPDATE room_matches SET match_id = %(copy)s, exclusive = true
            WHERE room = %(room)s AND match_id = %(original)s
        )
        UPDATE games SET match_id = %(copy)s WHERE code = %(game)s
        """,
        {"room": room, "game": game, "original": original, "copy": copy, "maker": maker},
    )
