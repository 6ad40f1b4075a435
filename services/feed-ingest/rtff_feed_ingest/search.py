"""Finds matches by their names and their day, however the names are typed."""

import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, date, tzinfo
from functools import lru_cache
from typing import Any

import regex

from rtff_feed_ingest import sheets, store
from rtff_feed_ingest.store import StoredMatch
from rtff_shared.database import Db
from rtff_shared.match_log import Sheet
from rtff_shared.messages.matches import MatchStatus

_CHUNK = 500
# Letters that Unicode does not take apart, and then the spellings that keyboards without them use.
_BARE = str.maketrans(dict(zip("đðøłıħŧ", "ddoliht", strict=True)) | {"æ": "ae", "œ": "oe", "þ": "th"})
_SPELT_OUT = str.maketrans({"đ": "dj", "ä": "ae", "ö": "oe", "ü": "ue", "ø": "oe", "å": "aa"})


def finds(query: str, *names: str) -> bool:
    """Whether each word of the query is a part of one of the names. Case, accents and signs do not count."""
    spellings = [spelling for name in names for spelling in _spellings(name)] if query else []
    return all(
        any(typed in spelling for typed in _spellings(word) for spelling in spellings)
        for word in query.split()
    )


def names_in(sheet: Sheet) -> list[str]:
    teams = sheet.home.name, sheet.away.name
    return [*teams, sheet.competition or "", *(each.name for each in sheet.footballers)]


@lru_cache(maxsize=20_000)
def _spellings(text: str) -> tuple[str, ...]:
    lower = unicodedata.normalize("NFKC", text).casefold()
    parted = (unicodedata.normalize("NFKD", each) for each in (lower, lower.translate(_SPELT_OUT)))
    return tuple(regex.sub(r"[^\p{L}\p{N} ]", "", each).translate(_BARE) for each in parted)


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
