"""The routes that make an own match, and those of its line-ups and of saved teams."""

from typing import Any

from flask_smorest import Blueprint

from rtff_feed_ingest import matches
from rtff_feed_ingest.errors import LINE_UPS_FIXED, MATCH_OVER
from rtff_feed_ingest.own_matches import bodies, making, saved_teams, scoring_api, store, view
from rtff_feed_ingest.own_matches.errors import INVALID_LINE_UP, NOT_A_SCORER, NOT_YOUR_DUTY
from rtff_feed_ingest.own_matches.line_ups.teams import ListedFootballer
from rtff_feed_ingest.own_matches.schemas import OwnMatchSheet, SavedTeam, UnderstoodLineUp
from rtff_feed_ingest.own_matches.scoring_api import CHANGES, MATCH, PRIVATE
from rtff_shared.http.auth import GUESTS, allow, get_caller
from rtff_shared.http.context import client_address, get_db
from rtff_shared.http.documentation import Page, raises
from rtff_shared.http.limits import Limit
from rtff_shared.http.views import add_view_routes
from rtff_shared.http.writes import await_acks, transactional
from rtff_shared.problems import NOT_FOUND, NOT_HOST, RATE_LIMITED
from rtff_shared.streams.source import Source

MATCHES_BY_GUEST = Limit("own matches", burst=40, per_minute=2)
MATCHES_BY_ADDRESS = Limit("own matches from this address", burst=200, per_minute=20)
READINGS = Limit("line-ups to read", burst=120, per_minute=120)

blp = Blueprint("Own matches", __name__)
blp.register_blueprint(scoring_api.blp)
add_view_routes(blp, MATCH, Source(store.TOPIC, view.render), errors=PRIVATE)


@blp.post("/v1/own-matches/line-ups")
@allow(GUESTS)
@raises(RATE_LIMITED)
@blp.arguments(bodies.LineUpBody)
@transactional
@blp.response(200)
def read_line_up(body: dict[str, Any]) -> UnderstoodLineUp:
    """See what is understood of a line-up, and what is wrong with it. Nothing is stored."""
    READINGS.spend(get_caller().id)
    return making.understand(body)


@blp.post("/v1/own-matches")
@allow(GUESTS)
@raises(INVALID_LINE_UP, RATE_LIMITED)
@blp.arguments(bodies.OwnMatchBody)
@transactional
@blp.response(201)
def create_own_match(body: dict[str, Any]) -> OwnMatchSheet:
    """Make a private match that its room will score. Only you can open that room."""
    sheet = making.sheet_of(matches.new_id("own"), body)
    MATCHES_BY_GUEST.spend(get_caller().id)
    MATCHES_BY_ADDRESS.spend(client_address())
    making.create(get_db(), sheet, get_caller().id)
    await_acks(*matches.ack_keys(sheet.id))
    return {"id": sheet.id, "match": sheet}


@blp.put(f"{MATCH}/line-ups")
@allow(GUESTS)
@raises(*PRIVATE, NOT_HOST, INVALID_LINE_UP, LINE_UPS_FIXED, RATE_LIMITED)
@blp.arguments(bodies.OwnMatchBody)
@transactional
@blp.response(200)
def replace_line_ups(body: dict[str, Any], id: str) -> OwnMatchSheet:
    """Correct the teams, as the host, until the draft begins."""
    db, caller = get_db(), get_caller()
    own = store.locked(db, id)
    own.require_host(caller)
    CHANGES.spend(caller.id)
    making.replace_line_ups(db, own, making.sheet_of(id, body), caller.id)
    await_acks(*matches.ack_keys(id))
    return {"id": id, "match": own.match.sheet}


@blp.post(f"{MATCH}/footballers")
@allow(GUESTS)
@raises(*PRIVATE, NOT_A_SCORER, NOT_YOUR_DUTY, INVALID_LINE_UP, MATCH_OVER, RATE_LIMITED)
@blp.arguments(bodies.SubstituteBody, as_kwargs=True)
@transactional
@blp.response(201)
def add_substitute(id: str, side: str, **footballer: Any) -> OwnMatchSheet:
    """Put a late arrival on the bench, as the host or the referee."""
    db = get_db()
    own = store.locked(db, id)
    guest = own.require_scorer(get_caller()).id
    if guest not in own.hosts and guest != own.duties.referee:
        raise NOT_YOUR_DUTY("Only the host or the referee may add a footballer.")
    CHANGES.spend(guest)
    making.add_substitute(db, own, side, ListedFootballer(**footballer, starter=False))
    return {"id": id, "match": own.match.sheet}


@blp.get("/v1/own-teams")
@allow(GUESTS)
@blp.response(200)
def list_own_teams() -> Page[SavedTeam]:
    """List the teams of the own matches that you have made or played on, the latest first."""
    return Page(saved_teams.of_guest(get_db(), get_caller().id), None)


@blp.delete("/v1/own-teams/<id>")
@allow(GUESTS)
@raises(NOT_FOUND)
@transactional
@blp.response(204)
def forget_own_team(id: str) -> None:
    """Take a team off your list."""
    if not saved_teams.forget(get_db(), get_caller().id, id):
        raise NOT_FOUND("You have no team with this id.")
