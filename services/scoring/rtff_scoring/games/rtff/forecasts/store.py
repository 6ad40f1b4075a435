"""The SQL of form, and of what it says of each match."""

from contextlib import suppress
from datetime import UTC, datetime, timedelta
from threading import Lock

import msgspec
from cachetools import TTLCache, cached

from rtff_scoring.engine.rtff import Match
from rtff_scoring.forecast.form import Form, Outlook
from rtff_scoring.forecast.performance import Performance, identity, performance_of
from rtff_shared.database import Db, wake
from rtff_shared.match_log import Original, Sheet
from rtff_shared.messages.matches import MatchUpdated

DRAFTS_TIMER = "forecast_drafts"
# More than a season of each of the two teams. Older matches weigh little.
_MATCHES_READ = 100
# Providers disagree on the hour of a kick-off, and one match may be known from two of them.
_SAME_DAY = timedelta(hours=20)

_KEEP = """
    INSERT INTO performances VALUES (%(id)s, least(%(kickoff)s::timestamptz, now()), %(involved)s, %(done)s)
    ON CONFLICT (match_id) DO UPDATE
    SET played_at = least(%(kickoff)s::timestamptz, performances.played_at), involved = excluded.involved,
        performance = excluded.performance
    WHERE %(replaces)s
"""
_EARLIER = """
    SELECT performance FROM performances
    WHERE involved && %s AND match_id <> %s AND played_at < coalesce(%s, now())
    ORDER BY played_at DESC, match_id DESC LIMIT %s
"""


def note_match(db: Db, update: MatchUpdated) -> None:
    sheet = update.sheet
    is_replay = sheet.replay_of is not None and update.maker is None
    is_real = not sheet.is_invented and (is_replay or not update.private)
    db.execute(
        "UPDATE matches SET is_real = %s WHERE id = %s AND is_real <> %s", (is_real, sheet.id, is_real)
    )


def note_game(db: Db, code: str) -> None:
    db.execute("INSERT INTO drafts_to_forecast VALUES (%s) ON CONFLICT DO NOTHING", (code,))
    wake(db, DRAFTS_TIMER)


def keep(db: Db, match: Match) -> None:
    """A match that has been corrected replaces itself. A replay adds only a match that form lacks."""
    original = match.sheet.original
    db.execute(
        _KEEP,
        {
            "id": original.id,
            "kickoff": kickoff_of(original),
            "involved": _involved(match.sheet),
            "done": msgspec.json.encode(performance_of(match)).decode(),
            "replaces": match.sheet.replay_of is None,
        },
    )
    # A match that has begun keeps its outlook, so that its chances never jump for no reason on the pitch.
    db.execute(
        """
        DELETE FROM outlooks WHERE match_id IN (
            SELECT match_id FROM outlooks JOIN matches ON id = match_id WHERE position = 0
            FOR UPDATE OF outlooks SKIP LOCKED
        )
        """
    )


def outlook_of(db: Db, match_id: str) -> Outlook:
    row = db.execute(
        "SELECT sheet, is_real, outlook FROM matches LEFT JOIN outlooks ON match_id = id WHERE id = %s",
        (match_id,),
    ).fetchall()[0]
    sheet = msgspec.convert(row.sheet, Sheet)
    if row.outlook:
        outlook = msgspec.json.decode(row.outlook, type=Outlook)
        if all(each.id in outlook.counts for each in sheet.footballers):
            return outlook
    outlook = Form(_earlier(db, sheet) if row.is_real else ()).outlook(sheet)
    db.execute(
        "INSERT INTO outlooks VALUES (%s, %s)"
        " ON CONFLICT (match_id) DO UPDATE SET outlook = excluded.outlook",
        (match_id, msgspec.json.encode(outlook).decode()),
    )
    return outlook


@cached(TTLCache(300, ttl=30), key=lambda _, match_id: match_id, lock=Lock())
def recent_outlook_of(db: Db, match_id: str) -> Outlook:
    """For games in play. It may lack a substitute who has only just joined the sheet."""
    return outlook_of(db, match_id)


def kickoff_of(match: Sheet | Original) -> datetime | None:
    with suppress(ValueError, OverflowError):
        moment = datetime.fromisoformat(match.kickoff or "")
        return moment.replace(tzinfo=moment.tzinfo or UTC).astimezone(UTC)
    return None


def _earlier(db: Db, sheet: Sheet) -> list[Performance]:
    original = sheet.original
    before = kickoff_of(original)
    if sheet.replay_of:
        if before is None or before.year == 1:
            return []  # Any match might be a later one.
        before -= _SAME_DAY
    rows = db.execute(_EARLIER, (_involved(sheet), original.id, before, _MATCHES_READ)).fetchall()
    return [msgspec.json.decode(row.performance, type=Performance) for row in reversed(rows)]


def _involved(sheet: Sheet) -> list[str]:
    return [sheet.home.name, sheet.away.name, *(identity(each) for each in sheet.footballers if each.starter)]
