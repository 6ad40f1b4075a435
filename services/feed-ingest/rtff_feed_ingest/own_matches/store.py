"""Own matches, their rooms, scorers and squads, in PostgreSQL."""

import msgspec
from psycopg.types.json import Jsonb

from rtff_feed_ingest import store as match_store
from rtff_feed_ingest.errors import UNKNOWN_MATCH
from rtff_feed_ingest.own_matches.model import Attendance, OwnMatch, OwnState
from rtff_feed_ingest.store import StoredMatch
from rtff_shared.database import Db, changed
from rtff_shared.messages.own_matches import OwnMatchRoomChanged, SquadsChanged

TOPIC = "own_match"

# One statement, so that all the parts are of the same moment without a transaction.
_READ = f"""
    SELECT {match_store.COLUMNS}, (
        SELECT to_jsonb(own) || jsonb_build_object(
            'rooms', ARRAY(
                SELECT to_jsonb(rooms) FROM own_match_rooms AS rooms
                WHERE match_ids @> ARRAY[own.match_id] ORDER BY room),
            'attendance', (
                SELECT coalesce(jsonb_object_agg(guest, scorers), '{{}}') FROM own_match_scorers AS scorers
                WHERE match_id = own.match_id),
            'squads', ARRAY(SELECT squads FROM own_match_squads WHERE match_id = own.match_id ORDER BY code))
        FROM own_matches AS own WHERE match_id = matches.id
    )::text AS state
    FROM matches WHERE id = %s
"""
_STATE = msgspec.json.Decoder(OwnState)


def find(db: Db, match_id: str) -> OwnMatch | None:
    row = db.execute(_READ, (match_id,)).fetchone()
    return OwnMatch(StoredMatch.of(row), _STATE.decode(row.state)) if row and row.state else None


def read(db: Db, match_id: str) -> OwnMatch:
    own = find(db, match_id)
    if own is None:
        raise UNKNOWN_MATCH("No match that is scored by its room has this id.")
    return own


def lock(db: Db, match_id: str, *, unless_busy: bool = False) -> OwnMatch | None:
    wait = "SKIP LOCKED" if unless_busy else ""
    statement = f"SELECT FROM matches WHERE id = %s AND source = %s FOR NO KEY UPDATE {wait}"
    return find(db, match_id) if db.execute(statement, (match_id, match_store.OWN)).rowcount else None


def locked(db: Db, match_id: str) -> OwnMatch:
    return lock(db, match_id) or read(db, match_id)


def add(db: Db, match_id: str, maker: str) -> None:
    db.execute("INSERT INTO own_matches (match_id, maker) VALUES (%s, %s)", (match_id, maker))


def write(db: Db, own: OwnMatch, *, is_news: bool = True) -> None:
    """Stores the locked match's state and, if its view has changed, tells its streams."""
    state = own.state
    state.seq += is_news
    state.position = own.match.position
    db.execute(
        """
        UPDATE own_matches SET seq = %(seq)s, position = %(position)s, clock_at = %(clock_at)s,
            running_since = %(running_since)s, last_tap_at = %(last_tap_at)s,
            chosen_referee = %(chosen_referee)s, sole_scorer = %(sole_scorer)s
        WHERE match_id = %(id)s
        """,
        {**msgspec.structs.asdict(state), "id": own.id},
    )
    if is_news:
        changed(db, TOPIC, own.id)


def write_attendance(db: Db, own: OwnMatch, attendance: Attendance) -> None:
    own.state.attendance[attendance.guest] = attendance
    db.execute(
        """
        INSERT INTO own_match_scorers VALUES (%s, %s, %s, %s, %s, %s, %s, %s)
        ON CONFLICT (match_id, guest) DO UPDATE SET (name, room, admitted, on_duty, seen_at, away) = (
            excluded.name, excluded.room, excluded.admitted, excluded.on_duty, excluded.seen_at, excluded.away
        )
        """,
        (own.id, *msgspec.structs.astuple(attendance)),
    )


def save_room(db: Db, room: OwnMatchRoomChanged) -> list[str]:
    """Gives the matches that the room has, or had until this."""
    before = db.execute("SELECT match_ids FROM own_match_rooms WHERE room = %s", (room.room,)).fetchone()
    db.execute(
        """
        INSERT INTO own_match_rooms AS known VALUES (%s, %s, %s, %s, %s)
        ON CONFLICT (room) DO UPDATE SET (version, match_ids, host, people, changed_at)
            = (excluded.version, excluded.match_ids, excluded.host, excluded.people, now())
        WHERE known.version < excluded.version
        """,
        (room.room, room.version, list(room.match_ids), room.host, Jsonb(room.people)),
    )
    return sorted({*room.match_ids, *(before.match_ids if before else ())})


def save_squads(db: Db, told: SquadsChanged) -> None:
    db.execute(
        """
        INSERT INTO own_match_squads AS known VALUES (%s, %s, %s, %s)
        ON CONFLICT (match_id, code) DO UPDATE SET seq = excluded.seq, squads = excluded.squads
        WHERE known.seq < excluded.seq
        """,
        (told.match_id, told.code, told.seq, Jsonb(told.squads)),
    )


def needing_attention(db: Db) -> list[str]:
    """Those that have kicked off, or have a draft's lock waiting, or a scorer who may fall silent."""
    rows = db.execute(
        """
        SELECT id FROM matches JOIN own_matches AS own ON match_id = id
        WHERE source = %s AND NOT over AND (
            status IN ('live', 'suspended') OR own.position <> matches.position
            OR EXISTS (SELECT FROM games WHERE match_id = id AND locked_at > complete_until)
            OR EXISTS (SELECT FROM own_match_scorers WHERE match_id = id AND NOT away))
        """,
        (match_store.OWN,),
    )
    return [row.id for row in rows]


def forget_rooms_without_matches(db: Db) -> None:
    db.execute(
        """
        DELETE FROM own_match_rooms WHERE changed_at < now() - interval '2 days'
            AND NOT EXISTS (SELECT FROM own_matches WHERE match_id = ANY(match_ids))
        """
    )
