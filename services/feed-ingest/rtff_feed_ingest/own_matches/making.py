"""Makes an own match from two line-ups or from a match whose feed has failed, and changes its line-ups."""

import time
from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from rtff_feed_ingest import matches, sheets
from rtff_feed_ingest import store as match_store
from rtff_feed_ingest.errors import LINE_UPS_FIXED, MATCH_OVER
from rtff_feed_ingest.own_matches import clock, saved_teams, store
from rtff_feed_ingest.own_matches.errors import INVALID_LINE_UP
from rtff_feed_ingest.own_matches.line_ups import reader, teams
from rtff_feed_ingest.own_matches.line_ups.teams import ListedFootballer
from rtff_feed_ingest.own_matches.model import DELAY_SECONDS, OwnMatch
from rtff_feed_ingest.own_matches.schemas import UnderstoodLineUp
from rtff_feed_ingest.progress import Progress
from rtff_feed_ingest.store import StoredMatch
from rtff_shared.database import Db
from rtff_shared.match_log import Sheet, Team
from rtff_shared.messages.own_matches import GameMoved

Body = Mapping[str, Any]


def understand(side: Body) -> UnderstoodLineUp:
    if "line_up" in side:
        reading = reader.read(side["line_up"], side.get("name", ""))
        listed = teams.with_positions(reading)
    else:
        reading = reader.Reading()
        listed = sorted(side["footballers"], key=lambda each: not each.starter)
    return UnderstoodLineUp(
        title=reading.title,
        formation="-".join(map(str, reading.formation)) or None,
        footballers=listed,
        ignored=reading.ignored,
        problems=teams.problems(listed),
        line_up=teams.as_text(listed),
    )


def sheet_of(match_id: str, body: Body) -> Sheet:
    sheet = Sheet(match_id, _team("home", body), _team("away", body), competition=body["competition"])
    sheets.check(sheet)
    return sheet


def create(db: Db, sheet: Sheet, maker: str) -> None:
    matches.announce(db, _add(db, sheet, Progress.at_kick_off(sheet), maker))
    saved_teams.remember(db, [maker], sheet)


def replace_line_ups(db: Db, own: OwnMatch, sheet: Sheet, guest: str) -> None:
    match = own.match
    if match.position or match_store.has_games(db, own.id):
        raise LINE_UPS_FIXED("The draft or the match has begun. A substitute can still be added.")
    match.sheet, match.progress = sheet, Progress.at_kick_off(sheet)
    matches.announce(db, match, acknowledged=True)
    saved_teams.remember(db, [guest], sheet)
    store.write(db, own)


def add_substitute(db: Db, own: OwnMatch, side: str, listed: ListedFootballer) -> None:
    match = own.match
    if match.progress.over:
        raise MATCH_OVER()
    team: Team = getattr(match.sheet, side)
    if problems := teams.problems_adding(team, listed):
        raise INVALID_LINE_UP(f"The {side} line-up ({team.name}): {problems[0]}", side=side)
    # A match that was taken over has its provider's ids, which must not be repeated.
    taken = {each.id for each in match.sheet.footballers}
    place = next(n for n in range(len(team.footballers) + 1, 999) if f"{side[0]}{n}" not in taken)
    grown = Team(team.name, (*team.footballers, teams.footballer(f"{side[0]}{place}", listed)))
    match.sheet = replace(match.sheet, **{side: grown})
    matches.announce(db, match, acknowledged=True)
    store.write(db, own)


def copy_for_takeover(db: Db, moved: GameMoved) -> None:
    """Scoring has made its own copy of the same events, so these are stored and not sent."""
    original = match_store.required(match_store.find(db, moved.from_match_id))
    sheet = replace(original.sheet, id=moved.match_id)
    events = [each.event for each in match_store.read_log(db, original.id)[: moved.position]]
    progress = Progress.at_kick_off(sheet)
    for event in events:
        progress.apply(event)
    match = _add(db, sheet, progress, moved.host, original.credit)
    match.position = len(events)
    match_store.write_batch(db, match, events, by_operator=False)
    matches.announce(db, match)

    own, now = store.locked(db, match.id), time.time()
    clock.follow(own.state, progress, now)
    own.state.last_tap_at = now
    store.write(db, own)


def _add(db: Db, sheet: Sheet, progress: Progress, maker: str, credit: str | None = None) -> StoredMatch:
    match = StoredMatch(sheet, progress, match_store.OWN, credit, delay_seconds=DELAY_SECONDS)
    match_store.add(db, match)
    store.add(db, match.id, maker)
    return match


def _team(side: str, body: Body) -> Team:
    name, understood = body[side]["name"], understand(body[side])
    if understood.problems:
        raise INVALID_LINE_UP(f"The {side} line-up ({name}): {' '.join(understood.problems[:5])}", side=side)
    return teams.team(side, name, understood.footballers)
