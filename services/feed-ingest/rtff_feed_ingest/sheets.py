"""Checks a team sheet, and works out what a newer one changes."""

import re
from collections import Counter
from collections.abc import Container
from datetime import UTC, datetime

from msgspec.structs import replace

from rtff_feed_ingest.errors import LINE_UPS_FIXED
from rtff_feed_ingest.progress import Progress
from rtff_shared.match_log import Footballer, Sheet, Team
from rtff_shared.problems import MALFORMED

MATCH_ID = r"[A-Za-z0-9_][A-Za-z0-9_.:@+~-]{0,99}"
MAX_NAME_LENGTH = 200
MAX_FOOTBALLERS = 100
STARTERS = 11
_YEARS = range(1850, 3000)


def check(sheet: Sheet) -> None:
    if not re.fullmatch(MATCH_ID, sheet.id):
        raise MALFORMED("A match's id has 1 to 100 of A-Z a-z 0-9 _ . : @ + ~ - and starts with no sign.")
    kickoff_of(sheet)
    if sheet.competition:
        _check_text(sheet.competition, "The competition")
    for side, team in (("home", sheet.home), ("away", sheet.away)):
        _check_text(team.name, f"The {side} team's name")
        if len(team.footballers) > MAX_FOOTBALLERS:
            raise MALFORMED(f"The {side} team may list {MAX_FOOTBALLERS} footballers at most.")
        if sum(each.starter for each in team.footballers) > STARTERS:
            raise MALFORMED(f"The {side} team has more than {STARTERS} starters.")
        for each in team.footballers:
            _check_text(each.id, f"The id of a {side} footballer")
            _check_text(each.name, f"The name of footballer {each.id!r}")
            if not (0 <= (each.number or 0) <= 999 and 0 <= each.rating <= 1000):
                raise MALFORMED(f"Footballer {each.id!r} needs a number up to 999 and a rating up to 1000.")
    for footballer, count in Counter(each.id for each in sheet.footballers).items():
        if count > 1:
            raise MALFORMED(f"Footballer {footballer!r} is on the sheet {count} times.")


def kickoff_of(sheet: Sheet) -> datetime | None:
    return None if sheet.kickoff is None else read_time(sheet.kickoff, "`kickoff`")


def read_time(text: str, what: str) -> datetime:
    try:
        moment = datetime.fromisoformat(text)
    except ValueError:
        raise MALFORMED(f"{what} must be a time such as 2026-05-30T16:00:00+01:00.") from None
    if moment.utcoffset() is None:
        raise MALFORMED(f"{what} has no offset from UTC. End it with one, such as Z or +01:00.")
    if moment.year not in _YEARS:
        raise MALFORMED(f"{what} must be in the years {_YEARS[0]} to {_YEARS[-1]}.")
    return moment.astimezone(UTC)


def merged(old: Sheet, new: Sheet, played: Container[str] = ()) -> Sheet:
    """Takes corrected names, positions, numbers and sides. Drafts rest on the first XIs and ratings."""
    if not old.has_line_ups:
        return new
    known = {each.id for each in old.footballers}
    given = {each.id: each for each in new.footballers}

    def corrected(was: Footballer) -> Footballer:
        now = given.get(was.id, was)
        number = was.number if now.number is None else now.number
        return replace(was, name=now.name, position=now.position, number=number)

    def revised(was: Team, now: Team) -> Team:
        joined = (replace(each, starter=False) for each in now.footballers if each.id not in known)
        omitted = _omitted_starters(was, now, played)
        everybody = (*map(corrected, was.footballers), *joined)
        return Team(
            now.name, tuple(replace(each, starter=each.starter or each.id in omitted) for each in everybody)
        )

    home, away = (old.away, old.home) if swaps_sides(old, new) else (old.home, old.away)
    return replace(new, home=revised(home, new.home), away=revised(away, new.away))


def swaps_sides(old: Sheet, new: Sheet) -> bool:
    """By the footballers where both sheets have some, else by the teams' names."""

    def shared(one: Team, other: Team) -> tuple[int, bool]:
        ids = {each.id for each in one.footballers} & {each.id for each in other.footballers}
        return len(ids), one.name == other.name

    crossed = max(shared(old.home, new.away), shared(old.away, new.home))
    return crossed > max(shared(old.home, new.home), shared(old.away, new.away))


def _omitted_starters(was: Team, now: Team, played: Container[str]) -> set[str]:
    """Who completes an XI that was first given short."""
    first, latest = ({each.id for each in team.footballers if each.starter} for team in (was, now))
    return {each for each in latest - first if each not in played} if first < latest else set()


def changes_to_xi(sheet: Sheet, progress: Progress, new: Sheet) -> list[tuple[str, str]]:
    """Who drops out for whom, like for like where possible. `sheet` already has everybody in `new`."""
    if not new.has_line_ups:
        return []
    wanted = {each.id for each in new.footballers if each.starter}
    starting = progress.starters
    changes = []
    for team in (sheet.home, sheet.away):
        leaving = [each for each in team.footballers if each.id in starting - wanted]
        coming = [each for each in team.footballers if each.id in wanted - starting]
        if len(leaving) != len(coming):
            raise LINE_UPS_FIXED(f"{team.name} must keep as many starters as it was first given.")
        changes += _paired(leaving, coming)
    return changes


def _paired(leaving: list[Footballer], coming: list[Footballer]) -> list[tuple[str, str]]:
    pairs = []
    for off in list(leaving):
        if on := next((each for each in coming if each.position == off.position), None):
            pairs.append((off.id, on.id))
            leaving.remove(off)
            coming.remove(on)
    return pairs + [(off.id, on.id) for off, on in zip(leaving, coming, strict=True)]


def _check_text(text: str, what: str) -> None:
    if not text.strip() or len(text) > MAX_NAME_LENGTH or "\0" in text:
        raise MALFORMED(f"{what} must have 1 to {MAX_NAME_LENGTH} characters.")
