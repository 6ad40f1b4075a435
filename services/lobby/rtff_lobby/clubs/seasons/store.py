"""A club's seasons, of which exactly one is running. Whoever changes them holds the club's lock."""

from rtff_lobby.clubs import errors
from rtff_lobby.clubs.seasons.model import FinishedRound, Result, Season
from rtff_shared.database import Db

_SEASONS = "SELECT number, title, ranked_by, best_rounds, started_at, ended_at FROM seasons WHERE club = %s"
_BEGIN_FIRST = "INSERT INTO seasons VALUES (%s, 1, 'Season 1', 'points', NULL, now())"
# Not `now()`: a round may have finished while this transaction waited for the lock.
_BEGIN_NEXT = """
    WITH ended AS (
        UPDATE seasons SET ended_at = clock_timestamp() WHERE club = %(club)s AND ended_at IS NULL
        RETURNING ended_at)
    INSERT INTO seasons SELECT %(club)s, %(number)s, %(title)s, %(ranked_by)s, %(best_rounds)s, ended_at
    FROM ended
"""
_CHANGE = """
    UPDATE seasons SET title = %(title)s, ranked_by = %(ranked_by)s, best_rounds = %(best_rounds)s
    WHERE club = %(club)s AND number = %(number)s
"""
# As arrays, since a big club's season has twenty thousand results.
_ROUNDS = """
    SELECT id, title, array_agg(manager) AS managers, array_agg(total) AS totals, array_agg(place) AS places
    FROM rounds JOIN round_results ON round = id
    WHERE club = %(club)s AND status = 'finished'
      AND finished_at > coalesce(%(after)s::timestamptz, '-infinity')
      AND finished_at <= coalesce(%(until)s::timestamptz, 'infinity')
    GROUP BY id ORDER BY finished_at, number
"""


def begin_first(db: Db, club: int) -> None:
    db.execute(_BEGIN_FIRST, (club,))


def begin_next(db: Db, club: int, season: Season) -> None:
    db.execute(_BEGIN_NEXT, {"club": club, **season._asdict()})


def change(db: Db, club: int, season: Season) -> None:
    db.execute(_CHANGE, {"club": club, **season._asdict()})


def newest_first(db: Db, club: int, before: int | None = None, limit: int | None = None) -> list[Season]:
    query = f"{_SEASONS} AND number < coalesce(%s::bigint, number + 1) ORDER BY number DESC LIMIT %s"
    return [Season(*row) for row in db.execute(query, (club, before, limit))]


def read(db: Db, club: int, number: int | None = None) -> Season:
    """With no number, the one that is running."""
    found = newest_first(db, club, None if number is None else number + 1, 1)
    if not found or number not in (None, found[0].number):
        raise errors.UNKNOWN_SEASON()
    return found[0]


def rounds(db: Db, club: int, season: Season | None) -> list[FinishedRound]:
    """Oldest first. With no season, all that the club has played."""
    terms = {
        "club": club,
        "after": season.started_at if season and season.number > 1 else None,
        "until": season.ended_at if season else None,
    }
    return [
        FinishedRound(
            row.id, row.title, dict(zip(row.managers, map(Result, row.totals, row.places), strict=True))
        )
        for row in db.execute(_ROUNDS, terms, binary=True)
    ]
