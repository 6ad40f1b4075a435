import secrets
from typing import Any

import msgspec
from psycopg import sql
from psycopg.types.json import Jsonb

from rtff_lobby.codes import new_code
from rtff_lobby.model import Room, Setup
from rtff_shared.database import Db
from rtff_shared.problems import UNKNOWN_CODE
from rtff_shared.stored_descriptions import NotDescribed

# One statement, so that all the parts are of the same moment without a transaction.
# A round's table has no host, so its club's mutes, bans and choice for spectators hold there. It names
# its club by the invitation of its own time, so that somebody banned since cannot learn the new one from it.
_WHOLE_ROOMS = """
    SELECT (to_jsonb(rooms) || jsonb_build_object(
        'description', (
            SELECT description FROM game_descriptions AS described
            WHERE described.kind = rooms.kind
              AND described.rules_version = coalesce(rooms.rules_version, described.rules_version)
            ORDER BY described_at DESC, described.rules_version DESC LIMIT 1),
        'members', ARRAY(SELECT to_jsonb(members) FROM members WHERE room = rooms.code ORDER BY arrival),
        'removed', ARRAY(SELECT guest FROM removals WHERE room = rooms.code),
        'muted', ARRAY(SELECT guest FROM room_mutes WHERE room = rooms.code ORDER BY guest),
        'matches', ARRAY(
            SELECT to_jsonb(matches) FROM room_matches JOIN matches ON id = match_id
            WHERE room = rooms.code ORDER BY position),
        'games', ARRAY(
            SELECT to_jsonb(games) || jsonb_build_object('results', ARRAY(
                SELECT to_jsonb(results) FROM results WHERE game = games.code ORDER BY place, manager))
            FROM games WHERE room = rooms.code ORDER BY number)
    ) || coalesce((
        SELECT jsonb_build_object(
            'round', jsonb_build_object('id', rounds.id, 'club', (
                SELECT code FROM club_codes
                WHERE club = clubs.id AND made_at <= greatest(rooms.created_at, clubs.created_at)
                ORDER BY made_at DESC LIMIT 1)),
            'spectators', clubs.spectators,
            'muted', ARRAY(
                SELECT guest FROM members JOIN club_members ON club = clubs.id AND guest = members.id
                WHERE members.room = rooms.code AND (muted OR banned) ORDER BY guest))
        FROM rounds JOIN clubs ON clubs.id = club WHERE rounds.id = rooms.round), '{}')
    )::text AS room,
    EXISTS (SELECT FROM game_descriptions WHERE kind = rooms.kind) AS is_described
    FROM rooms
"""
_BY_CODE = _WHOLE_ROOMS + "WHERE code = %s"
# The page is chosen first, so that only its rooms are put together.
_OF_GUEST = (
    _WHOLE_ROOMS
    + """
    WHERE code IN (
        SELECT code FROM members JOIN rooms ON code = room
        WHERE id = %(guest)s AND (%(before)s::bigint IS NULL OR number < %(before)s)
          AND NOT EXISTS (SELECT FROM removals WHERE removals.room = code AND guest = id)
        ORDER BY number DESC LIMIT %(limit)s)
    ORDER BY number DESC
    """
)
_CREATE = """
    INSERT INTO rooms (code, host, seed, kind, format, pick_seconds, legs, best_of, duel_options, house_rules)
    VALUES (%(code)s, %(host)s, %(seed)s, %(kind)s, %(format)s, %(pick_seconds)s, %(legs)s, %(best_of)s,
            %(duel_options)s, %(house_rules)s)
"""
_FIGURES = """
    SELECT count(*) FILTER (WHERE status = 'open') AS open_rooms,
           count(*) FILTER (WHERE status = 'playing') AS playing_rooms,
           (SELECT count(DISTINCT kind) FROM game_descriptions) AS described_games
    FROM rooms WHERE status IN ('open', 'playing')
"""
_DECODER = msgspec.json.Decoder(Room)


def claim_code(db: Db) -> str:
    while True:
        code = new_code()
        if db.execute("INSERT INTO codes (code) VALUES (%s) ON CONFLICT DO NOTHING", (code,)).rowcount:
            return code


def create(db: Db, setup: Setup, host: str | None) -> str:
    """The host must be seated before the transaction ends."""
    code = claim_code(db)
    db.execute(_CREATE, {**_columns(setup), "code": code, "host": host, "seed": secrets.token_hex(16)})
    return code


def read(db: Db, code: str) -> Room:
    row = db.execute(_BY_CODE, (code,)).fetchone()
    if row is None:
        raise UNKNOWN_CODE("No room has this code.")
    return _room(row)


def take_lock(db: Db, code: str) -> None:
    db.execute("SELECT FROM rooms WHERE code = %s FOR NO KEY UPDATE", (code,))


def lock(db: Db, code: str) -> Room:
    # Two statements: one that waited for the lock would still see the members from before its wait.
    take_lock(db, code)
    return read(db, code)


def of_guest(db: Db, guest: str, before: int | None, limit: int) -> list[Room]:
    return [_room(row) for row in db.execute(_OF_GUEST, {"guest": guest, "before": before, "limit": limit})]


def update(db: Db, code: str, **columns: Any) -> None:
    """Streams learn of it from the `news.announce` or `news.touch` that must go with it."""
    changes = sql.SQL(", ").join(sql.SQL("{} = %s").format(sql.Identifier(name)) for name in columns)
    db.execute(sql.SQL("UPDATE rooms SET {} WHERE code = %s").format(changes), (*columns.values(), code))


def change_setup(db: Db, code: str, setup: Setup) -> None:
    update(db, code, **_columns(setup))


def _room(row: Any) -> Room:
    if not row.is_described:
        raise NotDescribed
    return _DECODER.decode(row.room)


def _columns(setup: Setup) -> dict[str, Any]:
    return {
        "kind": setup.kind,
        "format": setup.format,
        "pick_seconds": setup.pick_seconds,
        "legs": setup.legs,
        "best_of": setup.best_of,
        "duel_options": Jsonb(setup.options),
        "house_rules": Jsonb(setup.house_rules),
    }


def figures(db: Db) -> dict[str, float]:
    return dict(db.execute(_FIGURES).fetchall()[0]._asdict())
