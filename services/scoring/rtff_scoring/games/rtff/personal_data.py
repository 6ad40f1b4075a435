"""What RTFF games hold of a guest. Deals and results follow from ids, so a name changes neither."""

from typing import Any

import msgspec
from psycopg.types.json import Jsonb

from rtff_scoring.games.common.archive import pack, unpack
from rtff_scoring.games.rtff.archive import REOPENED_TOPIC
from rtff_shared.database import Db, changed
from rtff_shared.personal_data import PersonalData, former_name, name_of, renamed

_THEIR_GAMES = "SELECT code FROM games WHERE managers @> %s ORDER BY archived_at, code"
# Games in play come last, so that they stay locked for the least time.
_STILL_NAMED = "SELECT code FROM games WHERE managers @> %s AND NOT managers @> %s ORDER BY archived_at, code"
_GAME = """
    SELECT room, match_id, managers, results, news,
           ARRAY(SELECT entry::jsonb FROM game_entries WHERE code = games.code ORDER BY number) AS entries
    FROM games LEFT JOIN archived_games USING (code) WHERE code = %s
"""
_RENAME = "UPDATE games SET managers = %s, renamings = renamings + 1 WHERE code = %s"
_PARTS = "view, news, recap, record"


def export(db: Db, guest: str) -> list[dict[str, Any]]:
    exported = []
    for (code,) in db.execute(_THEIR_GAMES, (Jsonb([{"id": guest}]),)).fetchall():
        for game in db.execute(_GAME, (code,)):
            news = msgspec.json.decode(unpack(game.news)) if game.news else []
            exported.append(
                {
                    "code": code,
                    "room": game.room,
                    "match_id": game.match_id,
                    "name": name_of(game.managers, guest),
                    "commands": [each for each in game.entries if each["command"].get("manager") == guest],
                    "ledger": [each for each in news if each["type"] == "line" and each["manager"] == guest],
                    "result": next((each for each in game.results or () if each["manager"] == guest), None),
                }
            )
    return exported


def forget(db: Db, guest: str) -> None:
    terms = Jsonb([{"id": guest}]), Jsonb([{"id": guest, "name": former_name(guest)}])
    for (code,) in db.execute(_STILL_NAMED, terms).fetchall():
        # The lock first: whoever had it may have been writing the archive.
        for game in db.execute("SELECT managers FROM games WHERE code = %s FOR NO KEY UPDATE", (code,)):
            db.execute(_RENAME, (Jsonb(renamed(game.managers, guest)), code))
        for parts in db.execute(f"SELECT {_PARTS} FROM archived_games WHERE code = %s", (code,)):
            packed = [pack(renamed(msgspec.json.decode(unpack(part)), guest)) for part in parts]
            db.execute(
                f"UPDATE archived_games SET ({_PARTS}) = (%s, %s, %s, %s) WHERE code = %s", (*packed, code)
            )
        changed(db, REOPENED_TOPIC, code)


GAMES = PersonalData("games", export, forget)
