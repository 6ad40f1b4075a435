"""The footballers whom a wish list can name."""

from typing import Any, Literal

import msgspec
from psycopg.types.json import Jsonb

from rtff_lobby.model import MatchSummary
from rtff_shared.database import Db
from rtff_shared.match_log import Position, Sheet

_SAVE = """
    INSERT INTO line_ups AS known (match_id, side, team, footballers) VALUES (%s, %s, %s, %s)
    ON CONFLICT (match_id, side) DO UPDATE SET team = excluded.team, footballers = excluded.footballers
    WHERE (known.team, known.footballers) <> (excluded.team, excluded.footballers)
"""
_OF_MATCH = "SELECT side, footballers FROM line_ups WHERE match_id = %s ORDER BY side DESC"
_LATEST = """
    SELECT %s::text AS side, footballers FROM line_ups JOIN matches ON id = match_id
    WHERE team = %s AND NOT private ORDER BY saved_at DESC LIMIT 1
"""


class RoundFootballer(msgspec.Struct, frozen=True):
    id: str
    name: str
    team: Literal["home", "away"]
    position: Position
    starter: bool
    rating: float
    number: int | None = None


def save(db: Db, sheet: Sheet) -> None:
    if sheet.has_line_ups:
        for side, team in (("home", sheet.home), ("away", sheet.away)):
            db.execute(_SAVE, (sheet.id, side, team.name, Jsonb(team.footballers)))


def of_match(db: Db, match_id: str) -> list[RoundFootballer]:
    return _footballers(db.execute(_OF_MATCH, (match_id,)).fetchall())


def likely(db: Db, match: MatchSummary) -> list[RoundFootballer]:
    """The match's own or, until those are out, each team's from its last listed match."""
    if match.has_line_ups:
        return of_match(db, match.id)
    sides = (("home", match.home), ("away", match.away))
    return _footballers([row for side in sides for row in db.execute(_LATEST, side)])


def _footballers(rows: list[Any]) -> list[RoundFootballer]:
    listed = [{**each, "team": row.side} for row in rows for each in row.footballers]
    return msgspec.convert(listed, list[RoundFootballer])
