"""The teams that a guest has made or played on, kept so that next week's match needs no typing."""

from collections.abc import Iterable

import msgspec
from psycopg.types.json import Jsonb

from rtff_feed_ingest.own_matches.line_ups import teams
from rtff_feed_ingest.own_matches.schemas import SavedTeam
from rtff_shared.clock import iso
from rtff_shared.database import Db
from rtff_shared.match_log import Sheet

KEPT_FOR_EACH = 40
KEPT_DAYS = 400

_SAVE = """
    INSERT INTO own_teams (guest, name, footballers) SELECT unnest(%s::text[]), %s, %s
    ON CONFLICT (guest, lower(name)) DO UPDATE
    SET name = excluded.name, footballers = excluded.footballers, used_at = excluded.used_at
"""
_TRIM = """
    DELETE FROM own_teams WHERE id IN (
        SELECT id FROM unnest(%s::text[]) AS owner,
        LATERAL (SELECT id FROM own_teams WHERE guest = owner ORDER BY used_at DESC OFFSET %s) AS oldest)
"""


def remember(db: Db, guests: Iterable[str], sheet: Sheet) -> None:
    """Each team takes the place of any with its name."""
    owners = sorted(set(guests))
    for team in sorted((sheet.home, sheet.away), key=lambda team: team.name.lower()):
        db.execute(_SAVE, (owners, team.name, Jsonb(teams.listing(team))))
    db.execute(_TRIM, (owners, KEPT_FOR_EACH))


def of_guest(db: Db, guest: str) -> list[SavedTeam]:
    saved = []
    for row in db.execute("SELECT * FROM own_teams WHERE guest = %s ORDER BY used_at DESC", (guest,)):
        listed = msgspec.convert(row.footballers, list[teams.ListedFootballer])
        saved.append(SavedTeam(row.id, row.name, teams.as_text(listed), listed, iso(row.used_at)))
    return saved


def forget(db: Db, guest: str, team_id: str) -> bool:
    return db.execute("DELETE FROM own_teams WHERE guest = %s AND id = %s", (guest, team_id)).rowcount == 1


def forget_unused(db: Db) -> None:
    db.execute("DELETE FROM own_teams WHERE used_at < now() - make_interval(days => %s)", (KEPT_DAYS,))
