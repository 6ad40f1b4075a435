"""Adding a round, moving it and calling it off. The caller holds its match's lock and its club's."""

from collections.abc import Mapping
from datetime import datetime, timedelta
from typing import Any

from rtff_lobby import errors as room_errors
from rtff_lobby import hosting
from rtff_lobby.clubs.model import Club
from rtff_lobby.model import MatchSummary, Setup
from rtff_lobby.rounds import errors, store
from rtff_lobby.rounds.model import Round, kickoff_of
from rtff_shared.clock import now
from rtff_shared.database import Db, wake
from rtff_shared.http.errors import malformed

MOST_OPEN_ROUNDS = 100
USUAL_MINUTES_BEFORE = 30
FURTHEST_AHEAD = timedelta(days=366)
# So that a round whose draft is "now" is not void before anybody could enter.
LEAST_TIME_TO_ENTER = timedelta(seconds=10)
# Clocks differ, and a form takes time to fill in.
_JUST_PASSED = timedelta(minutes=1)

_HAS_MATCH = "SELECT club FROM rounds WHERE match_id = %s AND status <> 'void' AND (club = %s OR %s)"


def add(db: Db, club: Club, body: Mapping[str, Any], match: MatchSummary | None) -> Round:
    setup = hosting.new_setup(db, body)
    _require_playable(setup, match)
    if match:
        _require_free(db, club, match)
    if not has_room_for_a_round(db, club.id):
        raise errors.TOO_MANY_ROUNDS(f"A club may have {MOST_OPEN_ROUNDS} open rounds at most.")
    draft_at = body.get("draft_at") or _usual_time(match)
    _require_ahead(draft_at, match)
    if draft_at < now() and not _must_wait(match):
        draft_at = now() + LEAST_TIME_TO_ENTER
    made = store.create(db, club.id, setup, choices_of(setup, "house_rules" in body), match, draft_at)
    store.tell(db, made, "round_made", f"A new round is open: {made.title}.")
    return made


def has_room_for_a_round(db: Db, club: int) -> bool:
    return db.execute("SELECT FROM rounds WHERE club = %s AND status = 'open'", (club,)).rowcount < (
        MOST_OPEN_ROUNDS
    )


def choices_of(setup: Setup, with_house_rules: bool) -> dict[str, Any]:
    """Without house rules of its own, a round plays those that its club has when it starts."""
    common = {"format": setup.format, "pick_seconds": setup.pick_seconds, "legs": setup.legs}
    has_rules = with_house_rules or not setup.description.house_rules
    return common | setup.options | ({"house_rules": setup.house_rules} if has_rules else {})


def move(db: Db, round: Round, draft_at: datetime) -> None:
    round.require_open()
    _require_ahead(draft_at, round.match)
    store.update(db, round, draft_at=draft_at, due_at=round.now, revision=round.revision + 1)
    store.tell(db, round, "round_changed", f"The draft for {round.title} has a new time.")
    wake(db, store.TIMER)


def call_off(db: Db, round: Round) -> None:
    """Not once there are points, or an admin who was losing could."""
    if not (round.status == "playing" and round.match and round.match.status in ("scheduled", "postponed")):
        round.require_open()
    store.make_void(db, round, "An admin has called it off.")


def _require_playable(setup: Setup, match: MatchSummary | None) -> None:
    title = setup.description.title
    if setup.is_on_real_match and match is None:
        raise malformed({"match_id": [f"{title} needs a match."]})
    if setup.is_on_real_match and setup.format != "single":
        raise malformed({"format": [f"A round of {title} is a single game."]})
    if setup.format == "head_to_head":
        raise malformed({"format": ["A round's tables play a knockout or a round robin."]})


def _require_free(db: Db, club: Club, match: MatchSummary) -> None:
    if match.is_over:
        raise room_errors.MATCH_OVER(f"{match.title} is over. Choose a match that has not finished.")
    if taken := db.execute(_HAS_MATCH, (match.id, club.id, match.private)).fetchone():
        whose = "This club" if taken.club == club.id else "Another club"
        raise room_errors.MATCH_TAKEN(f"{whose} already has a round on {match.title}.")
    if db.execute("SELECT FROM room_matches WHERE match_id = %s AND exclusive", (match.id,)).rowcount:
        raise room_errors.MATCH_TAKEN("This match was made for one game, and has its room. Make a new one.")


def _usual_time(match: MatchSummary | None) -> datetime:
    kickoff = kickoff_of(match) if match else None
    if kickoff is None:
        raise malformed({"draft_at": ["Is needed, as there is no kick-off to go by."]})
    return kickoff - timedelta(minutes=USUAL_MINUTES_BEFORE)


def _must_wait(match: MatchSummary | None) -> bool:
    return match is not None and (match.status == "postponed" or not match.has_line_ups)


def _require_ahead(draft_at: datetime, match: MatchSummary | None) -> None:
    """A time that has passed is good only for a round that has something else to wait for."""
    if draft_at < now() - (FURTHEST_AHEAD if _must_wait(match) else _JUST_PASSED):
        raise malformed({"draft_at": ["Has passed, so nobody could enter. Give a later time."]})
    if draft_at > now() + FURTHEST_AHEAD:
        raise malformed({"draft_at": ["May be a year ahead at most."]})
