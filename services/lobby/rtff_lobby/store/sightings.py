"""When each room's host was last seen, and whether the room is waiting for him."""

from collections.abc import Sequence

from rtff_shared.attendance import Sighting
from rtff_shared.database import Db
from rtff_shared.messages.presence import DraftPauseChanged

AWAY_AFTER_SECONDS = 60

# There is something that only the host can do. It is SQL, since most rooms that are asked about have nothing.
_NEEDS_ITS_HOST = """
    CASE rooms.status
    WHEN 'open' THEN coalesce((
        SELECT bool_or(has_line_ups OR matches.status <> 'scheduled')
        FROM room_matches JOIN matches ON id = match_id WHERE room = rooms.code), true)
    WHEN 'playing' THEN CASE
        WHEN star_draft IS NOT NULL THEN star_draft = 'open' AND draft_paused
        ELSE coalesce((
            SELECT bool_or(CASE games.status WHEN 'drafting' THEN draft_paused
                ELSE maker IS NOT NULL OR coalesce(coverage ->> 'state', '') IN ('failing', 'no_quota') END)
            FROM games JOIN matches ON id = match_id
            WHERE room = rooms.code AND games.status IN ('drafting', 'playing')), true)
        END
    ELSE false END
"""
_SILENCE = """
    extract(epoch FROM statement_timestamp() - coalesce(
        (SELECT seen_at FROM host_sightings WHERE room = rooms.code), rooms.created_at))
"""
# Of `members` and its `rooms`. A long silent host is noted at once, or the next caller could take the role.
_CHANGES_ANYTHING = f"""
    members.present AND CASE members.id
        WHEN rooms.absent_host THEN true
        WHEN rooms.host THEN {_SILENCE} > {AWAY_AFTER_SECONDS / 2} AND {_NEEDS_ITS_HOST}
        ELSE rooms.host IS NOT NULL AND {_SILENCE} > {AWAY_AFTER_SECONDS} AND {_NEEDS_ITS_HOST}
            AND NOT EXISTS (SELECT FROM room_mutes WHERE room = rooms.code AND guest = members.id)
    END
"""
_OF_ONE = f"""
    SELECT FROM members JOIN rooms ON code = room WHERE room = %s AND id = %s AND {_CHANGES_ANYTHING}
"""
_UPSERT = "ON CONFLICT (room) DO UPDATE SET seen_at = excluded.seen_at"
_OF_MANY = f"""
    WITH seen AS (
        SELECT * FROM unnest(%s::text[], %s::text[]) AS seen (named, guest)
    ), placed AS (
        SELECT coalesce(games.room, room_matches.room, named) AS room, guest FROM seen
        LEFT JOIN games ON code = named
        LEFT JOIN room_matches ON room_matches.match_id = named AND exclusive
        GROUP BY 1, 2
    ), noted AS (
        INSERT INTO host_sightings SELECT code, now() FROM placed JOIN rooms ON code = room AND host = guest
        WHERE status IN ('open', 'playing') ORDER BY code {_UPSERT}
    )
    SELECT code, members.id FROM placed
    JOIN members ON (members.room, members.id) = (placed.room, placed.guest) JOIN rooms ON code = placed.room
    WHERE members.id IS DISTINCT FROM host AND {_CHANGES_ANYTHING} ORDER BY arrival
"""
_NOTE_PAUSE = """
    UPDATE rooms SET draft_paused = %(paused)s, draft_paused_as_of = %(at)s
    WHERE code = %(room)s AND draft_paused_as_of < %(at)s
"""


def changes_anything(db: Db, code: str, guest: str) -> bool:
    return db.execute(_OF_ONE, (code, guest)).rowcount == 1


def note(db: Db, seen: Sequence[Sighting]) -> list[tuple[str, str]]:
    """Notes the hosts. Gives the room and guest of each sighting that may move the role, by seniority."""
    return db.execute(_OF_MANY, ([named for named, _ in seen], [guest for _, guest in seen])).fetchall()


def note_host(db: Db, code: str) -> None:
    db.execute(f"INSERT INTO host_sightings VALUES (%s, statement_timestamp()) {_UPSERT}", (code,))


def host_silence(db: Db, code: str) -> float:
    """In seconds."""
    return float(db.execute(f"SELECT {_SILENCE} FROM rooms WHERE code = %s", (code,)).fetchall()[0][0])


def note_pause(db: Db, told: DraftPauseChanged) -> None:
    db.execute(_NOTE_PAUSE, {"room": told.room, "paused": told.paused, "at": told.at})
