"""Builds team sheets out of what providers supply."""

import re
import unicodedata
from collections.abc import Iterable, Sequence

from rtff_feed_ingest.providers.conventions import PRIOR_RATING
from rtff_feed_ingest.providers.interface import UnreadableMatch
from rtff_shared.match_log import POSITIONS, Footballer, Position, Sheet, Team

LONGEST_NAME = 80
FEWEST_STARTERS, MOST_STARTERS = 7, 11
MOST_FOOTBALLERS = 40
UNNAMED = "Unnamed team"


def tidy(text: str | None, longest: int = LONGEST_NAME) -> str:
    """One line of storable text: no control characters or halves of surrogate pairs."""
    line = " ".join((text or "")[: longest * 4].split())
    kept = "".join(each for each in line if unicodedata.category(each) not in ("Cc", "Cs"))
    return unicodedata.normalize("NFC", kept)[:longest].strip()


def footballer(
    id: str, name: str | None, position: Position | None, starter: bool, number: int | None = None
) -> Footballer:
    """Somebody whose position is not given, usually an unused substitute, is listed in midfield."""
    if not id or id != tidy(id):
        raise ValueError(f"{id!r} is not a footballer's id")
    position = position or "MF"
    shirt = number if number and 0 < number < 100 else None
    return Footballer(id, tidy(name) or f"Footballer {id}", position, starter, PRIOR_RATING[position], shirt)


def team(name: str | None, footballers: Iterable[Footballer]) -> Team:
    """Starters first, from the keeper forwards. Of two entries for one footballer the first counts."""
    distinct: dict[str, Footballer] = {}
    for each in footballers:
        distinct.setdefault(each.id, each)
    starters = sum(each.starter for each in distinct.values())
    title = tidy(name) or UNNAMED
    if not FEWEST_STARTERS <= starters <= MOST_STARTERS:
        raise UnreadableMatch(f"The line-up of {title} has {starters} starters.")
    if len(distinct) > MOST_FOOTBALLERS:
        raise UnreadableMatch(f"{title} has {len(distinct)} footballers; the limit is {MOST_FOOTBALLERS}.")
    ordered = sorted(distinct.values(), key=lambda each: (not each.starter, POSITIONS.index(each.position)))
    return Team(title, tuple(ordered))


def sheet(
    id: str, home: Team, away: Team, kickoff: str | None = None, competition: str | None = None
) -> Sheet:
    if both := {each.id for each in home.footballers} & {each.id for each in away.footballers}:
        raise UnreadableMatch(f"Footballer {min(both)} is in the line-ups of both teams.")
    return Sheet(
        re.sub(r"[^A-Za-z0-9._:-]", "_", id[:LONGEST_NAME]), home, away, kickoff, tidy(competition) or None
    )


def announced(
    id: str,
    squads: Sequence[tuple[str | None, Sequence[Footballer]]],
    kickoff: str | None,
    competition: str | None,
) -> Sheet:
    """A live provider's sheet, home side first. It has no footballers until both line-ups make sense."""
    try:
        home, away = (team(name, footballers) for name, footballers in squads)
        return sheet(id, home, away, kickoff, competition)
    except UnreadableMatch:
        home, away = (Team(tidy(name) or UNNAMED) for name, _ in squads)
        return sheet(id, home, away, kickoff, competition)
