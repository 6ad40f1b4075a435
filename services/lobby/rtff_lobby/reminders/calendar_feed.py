"""A guest's club rounds and rooms, as an iCalendar feed (RFC 5545)."""

import hashlib
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from typing import Any, Literal, NamedTuple

from rtff_lobby import links
from rtff_shared.clock import now
from rtff_shared.database import Db

PAST_SHOWN = timedelta(days=90)
MOST_EVENTS_OF_A_KIND = 500
_FUTURE_SHOWN = timedelta(days=3650)
_LENGTH = timedelta(hours=2)
_REFRESH = timedelta(hours=1)

State = Literal["on", "postponed", "off"]
_STATUSES: dict[State, tuple[str, str]] = {
    "on": ("CONFIRMED", ""),
    # Some calendars show no status, so the title says it too.
    "postponed": ("TENTATIVE", "Postponed: "),
    "off": ("CANCELLED", "Cancelled: "),
}

_ROUNDS = """
    SELECT rounds.id, title, status, postponed, why_void, draft_at, kickoff, clubs.code, clubs.name,
           EXISTS (SELECT FROM round_entries WHERE round = rounds.id AND guest = %(guest)s) AS is_in
    FROM club_members JOIN clubs ON clubs.id = club JOIN rounds USING (club)
    WHERE guest = %(guest)s AND present AND draft_at BETWEEN now() - %(past)s AND now() + %(future)s
    ORDER BY draft_at DESC, rounds.id LIMIT %(most)s
"""
# A replay's kick-off is history, and a round's table is in its round's event.
_ROOMS = """
    SELECT code, match_id, home, away, kickoff, matches.status
    FROM members JOIN rooms ON code = room JOIN room_matches USING (room)
    JOIN matches ON matches.id = match_id
    WHERE members.id = %(guest)s AND present AND rooms.status <> 'closed' AND round IS NULL
      AND kickoff IS NOT NULL AND (NOT private OR maker IS NOT NULL)
    ORDER BY number DESC, position LIMIT %(most)s
"""
_NOTE = """
    INSERT INTO calendar_events AS known (guest, uid, fingerprint)
    SELECT %s, * FROM unnest(%s::text[], %s::text[]) ORDER BY 2
    ON CONFLICT (guest, uid) DO UPDATE
    SET fingerprint = excluded.fingerprint, sequence = known.sequence + 1, changed_at = now()
    WHERE known.fingerprint <> excluded.fingerprint
"""
_VERSIONS = "SELECT uid, sequence, changed_at FROM calendar_events WHERE guest = %s AND uid = ANY(%s)"


class Fixture(NamedTuple):
    uid: str
    title: str
    note: str
    url: str
    start: datetime
    end: datetime
    state: State
    is_in: bool = True


def render(db: Db, guest: str, origin: str) -> bytes:
    # It is slow to import, and most processes never serve a calendar.
    from icalendar import Calendar, Event, vDuration

    terms = {"guest": guest, "past": PAST_SHOWN, "future": _FUTURE_SHOWN, "most": MOST_EVENTS_OF_A_KIND}
    fixtures = [*_rounds(db, terms, origin), *_rooms(db, terms, origin)]
    versions = _versions(db, guest, fixtures)
    calendar = Calendar()
    for name, value in {"prodid": "-//RTFF//Fixtures//EN", "version": "2.0", "x-wr-calname": "RTFF"}.items():
        calendar.add(name, value)
    calendar.add("refresh-interval", vDuration(_REFRESH), parameters={"VALUE": "DURATION"})
    calendar.add("x-published-ttl", vDuration(_REFRESH))
    for fixture in sorted(fixtures, key=lambda each: (each.start, each.uid)):
        event = Event()
        for name, detail in _properties(fixture, versions[fixture.uid]).items():
            event.add(name, detail)
        calendar.add_component(event)
    return bytes(calendar.to_ical())


def _properties(fixture: Fixture, version: Any) -> dict[str, Any]:
    status, prefix = _STATUSES[fixture.state]
    return {
        "uid": fixture.uid,
        "sequence": version.sequence,
        "dtstamp": version.changed_at.astimezone(UTC),
        "last-modified": version.changed_at.astimezone(UTC),
        "dtstart": fixture.start.astimezone(UTC),
        "dtend": fixture.end.astimezone(UTC),
        "summary": prefix + fixture.title,
        "description": f"{fixture.note}\n{fixture.url}",
        "url": fixture.url,
        "status": status,
        "transp": "OPAQUE" if fixture.is_in and fixture.state == "on" else "TRANSPARENT",
    }


def _rounds(db: Db, terms: dict[str, Any], origin: str) -> Iterator[Fixture]:
    for row in db.execute(_ROUNDS, terms).fetchall():
        state: State = "off" if row.status == "void" else "postponed" if row.postponed else "on"
        entry = "You are in." if row.is_in else "You are not in."
        yield Fixture(
            uid=f"round-{row.id}@rtff",
            title=f"{row.title} ({row.name})",
            note=row.why_void or f"It begins with the draft. {entry}",
            url=f"{origin}/c/{row.code}/r/{row.id}",
            start=row.draft_at,
            end=max(row.draft_at, row.kickoff or row.draft_at) + _LENGTH,
            state=state,
            is_in=row.is_in,
        )


def _rooms(db: Db, terms: dict[str, Any], origin: str) -> Iterator[Fixture]:
    for row in db.execute(_ROOMS, terms).fetchall():
        kickoff = datetime.fromisoformat(row.kickoff)
        if -PAST_SHOWN < kickoff - now() < _FUTURE_SHOWN:
            yield Fixture(
                uid=f"room-{row.code}-{row.match_id}@rtff",
                title=f"{row.home} v {row.away}",
                note="It begins at kick-off. The host can start the draft once the line-ups are in.",
                url=links.join_url(origin, row.code),
                start=kickoff,
                end=kickoff + _LENGTH,
                state="off"
                if row.status == "abandoned"
                else "postponed"
                if row.status == "postponed"
                else "on",
            )


def _versions(db: Db, guest: str, fixtures: list[Fixture]) -> dict[str, Any]:
    """Counted as the feed is read, so no change to a round or a match can forget to raise its SEQUENCE."""
    uids = [each.uid for each in fixtures]
    fingerprints = [hashlib.sha256("\n".join(map(str, each)).encode()).hexdigest()[:16] for each in fixtures]
    db.execute(_NOTE, (guest, uids, fingerprints))
    return {row.uid: row for row in db.execute(_VERSIONS, (guest, uids))}
