"""The team that a club follows, whose listed matches become its rounds."""

from collections.abc import Iterator
from datetime import datetime, timedelta

import msgspec

from rtff_lobby.clubs import news as club_news
from rtff_lobby.clubs import store as clubs
from rtff_lobby.model import MatchSummary
from rtff_lobby.rounds import planning
from rtff_lobby.rounds.model import kickoff_of
from rtff_lobby.store import matches
from rtff_shared import stored_descriptions
from rtff_shared.clock import now
from rtff_shared.database import Db, wake
from rtff_shared.runtime import Runtime
from rtff_shared.text import spellings

TIMER = "followed_teams"
AHEAD = timedelta(days=14)
LEAST_NOTICE = timedelta(minutes=5)
_OPTIONAL_WORDS = {"fc", "afc", "cf"}

_FOLLOW = """
    INSERT INTO followed_teams (club, name, minutes_before) VALUES (%s, %s, %s)
    ON CONFLICT (club) DO UPDATE SET name = excluded.name, minutes_before = excluded.minutes_before
"""
_FOLLOWERS = """
    SELECT club, name, minutes_before FROM followed_teams AS team
    WHERE EXISTS (SELECT FROM club_members WHERE club = team.club AND present)
"""
_LISTED = "SELECT to_jsonb(matches) FROM matches WHERE status = 'scheduled' AND NOT private ORDER BY kickoff"
# A round that was called off counts too, so that it does not come back.
_HAS_HAD = "SELECT FROM rounds WHERE club = %s AND match_id = %s"


class FollowedTeam(msgspec.Struct, frozen=True):
    """Each of its matches gets a round, whose draft is `minutes_before` the kick-off."""

    name: str
    minutes_before: int


def followed_by(db: Db, club: int) -> FollowedTeam | None:
    row = db.execute("SELECT name, minutes_before FROM followed_teams WHERE club = %s", (club,)).fetchone()
    return row and FollowedTeam(*row)


def follow(db: Db, club: int, team: FollowedTeam) -> None:
    db.execute(_FOLLOW, (club, team.name, team.minutes_before))
    club_news.announce(db, club, "round_changed", f"The club follows {team.name}.")
    wake(db, TIMER)


def unfollow(db: Db, club: int) -> None:
    """The rounds that it has brought stay."""
    for row in db.execute("DELETE FROM followed_teams WHERE club = %s RETURNING name", (club,)).fetchall():
        club_news.announce(db, club, "round_changed", f"The club has stopped following {row.name}.")


def ways_to_write(team: str) -> set[str]:
    """Two names are one team's if they share one. Part of a name would take in its women and its youth."""
    words = ([word for word in each.split() if word not in _OPTIONAL_WORDS] for each in spellings(team))
    return set(map("".join, words)) - {""}


def add_rounds(runtime: Runtime) -> None:
    with runtime.database.connection() as db:
        followers = db.execute(_FOLLOWERS).fetchall()
        if not (followers and stored_descriptions.count_games(db)):
            return
        fixtures: dict[str, list[str]] = {}
        for match in _upcoming(db):
            for name in ways_to_write(match.home) | ways_to_write(match.away):
                fixtures.setdefault(name, []).append(match.id)
        for club, team, minutes in followers:
            for match_id in [each for name in ways_to_write(team) for each in fixtures.get(name, ())]:
                if not db.execute(_HAS_HAD, (club, match_id)).rowcount:
                    with db.transaction():
                        _add_round(db, club, match_id, timedelta(minutes=minutes))


def _upcoming(db: Db) -> Iterator[MatchSummary]:
    listed = (msgspec.convert(row[0], MatchSummary) for row in db.execute(_LISTED).fetchall())
    return (match for match in listed if _near_kickoff(match))


def _near_kickoff(match: MatchSummary) -> datetime | None:
    kickoff = kickoff_of(match) if match.status == "scheduled" else None
    return kickoff if kickoff and LEAST_NOTICE < kickoff - now() <= AHEAD else None


def _add_round(db: Db, club_id: int, match_id: str, before: timedelta) -> None:
    """Another worker may have been quicker, and the match may have changed."""
    (match,) = matches.lock_for_share(db, [match_id], guest="")
    club = clubs.lock_by_id(db, club_id)
    kickoff, is_new = _near_kickoff(match), not db.execute(_HAS_HAD, (club_id, match_id)).rowcount
    if kickoff and is_new and planning.has_room_for_a_round(db, club_id):
        planning.add(db, club, {"draft_at": max(kickoff - before, now() + LEAST_NOTICE)}, match)
