"""The copy of the games' descriptions that the lobby and the draft each keep, in `game_descriptions`."""

import msgspec
from psycopg.types.json import Jsonb

from rtff_shared.database import Db
from rtff_shared.inbox import NotYet
from rtff_shared.messages.descriptions import GameDescription, GamesDescribed
from rtff_shared.problems import UNAVAILABLE, Problem

_SAVE = """
    INSERT INTO game_descriptions (kind, rules_version, described_at, description) VALUES (%s, %s, %s, %s)
    ON CONFLICT (kind, rules_version) DO UPDATE
    SET described_at = excluded.described_at, description = excluded.description
    WHERE game_descriptions.described_at < excluded.described_at
"""
# Only what scoring last spoke of is on offer. The rest stays for the rooms that still play it.
_NEWEST = """
    SELECT DISTINCT ON (kind) description::text FROM game_descriptions
    WHERE described_at = (SELECT max(described_at) FROM game_descriptions)
    ORDER BY kind, rules_version DESC
"""
_ONE = "SELECT description::text FROM game_descriptions WHERE kind = %s AND rules_version = %s"
_decode = msgspec.json.Decoder(GameDescription).decode


class NotDescribed(Problem, NotYet):
    """A request is answered 503, and a message waits."""

    def __init__(self) -> None:
        super().__init__(UNAVAILABLE, "Scoring has not described its games yet.", None, {})


def save(db: Db, message: GamesDescribed) -> None:
    rows = [
        (each.kind, each.rules_version, message.described_at, Jsonb(each)) for each in message.descriptions
    ]
    db.cursor().executemany(_SAVE, rows)


def newest(db: Db) -> dict[str, GameDescription]:
    """Each game's newest version, by its kind."""
    descriptions = [_decode(row.description) for row in db.execute(_NEWEST)]
    if not descriptions:
        raise NotDescribed
    return {each.kind: each for each in descriptions}


def read(db: Db, kind: str, rules_version: int) -> GameDescription:
    row = db.execute(_ONE, (kind, rules_version)).fetchone()
    if row is None:
        raise NotDescribed
    return _decode(row.description)


def count_games(db: Db) -> int:
    return int(db.execute("SELECT count(DISTINCT kind) FROM game_descriptions").fetchall()[0][0])
