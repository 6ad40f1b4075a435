"""Finds matches by their names and their day, however the names are typed."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, date, tzinfo
from typing import Any

from rtff_feed_ingest import sheets, store
from rtff_feed_ingest.store import StoredMatch
from rtff_shared.database import Db
from rtff_shared.match_log import Sheet
from rtff_shared.messages.matches import MatchStatus
from rtff_shared.text import spellings

_CHUNK = 500


def finds(query: str, *names: str) -> bool:
    """Whether each word of the query is a part of one of the names. Case, accents and signs do not count."""
    written = [spelling for name in names for spelling in spellings(name)] if query else []
    return all(
        any(typed in spelling for typed in spellings(word) for spelling in written) for word in query.split()
    )


def names_in(sheet: Sheet) -> list[str]:
    teams = sheet.home.name, sheet.away.name
    return [*teams, sheet.competition or "", *(each.name for each in sheet.footballers)]


@dataclass(frozen=True)
class Wanted:
    """What is left out does not narrow the search."""

    q: str = ""
    team: str = ""
    league: str = ""
    day: date | None = None
    zone: tzinfo = UTC

    def fits(self, sheet: Sheet) -> bool:
        teams, league = (sheet.home.name, sheet.away.name), sheet.competition or ""
        if self.day:
            kickoff = sheets.kickoff_of(sheet)
            if kickoff is None or kickoff.astimezone(self.zone).date() != self.day:
                return False
        return (
            any(finds(self.team, name) for name in teams)
            and finds(self.league, league)
            and (not self.q or finds(self.q, *names_in(sheet)))
        )


def listed(db: Db, wanted: Wanted, status: MatchStatus | None, after: tuple[float, str]) -> Iterator[Any]:
    """The rows of `store.listed` that fit, read only as far as they are asked for."""
    while rows := store.listed(db, status, after, _CHUNK):
        for row in rows:
            sheet = StoredMatch.of(row).sheet
            after = row.turn, sheet.id
            if wanted.fits(sheet):
                yield row
        if len(rows) < _CHUNK:
            return
