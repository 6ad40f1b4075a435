"""A club's rounds, their entries, and the team that it follows."""

from datetime import datetime
from typing import Any

from flask import Response
from flask_smorest import Blueprint

from rtff_lobby import codes, links
from rtff_lobby import errors as room_errors
from rtff_lobby.clubs.access import (
    ADMINS_ONLY,
    CLUB,
    MEMBERS_ONLY,
    WATCHERS_ONLY,
    as_admin,
    as_member,
    as_watcher,
)
from rtff_lobby.rounds import entries, errors, planning, schemas, starting, store, teams, view
from rtff_lobby.rounds.streams import RoundSource
from rtff_lobby.store import matches
from rtff_shared.http.auth import ANYBODY, GUESTS, WATCHERS, allow, get_caller
from rtff_shared.http.context import get_db, public_origin
from rtff_shared.http.documentation import Page, raises
from rtff_shared.http.limits import Limit
from rtff_shared.http.views import add_view_routes
from rtff_shared.http.writes import await_acks, transactional
from rtff_shared.problems import NOT_FOUND

ROUND = f"{CLUB}/rounds/<id>"
ROUNDS_A_PAGE = 20
PLANS = Limit("changes to a club's rounds", burst=200, per_minute=20)
ENTRIES = Limit("changes to your entries", burst=120, per_minute=60)
_CHANGING = (errors.UNKNOWN_ROUND, errors.ROUND_NOT_OPEN)

blp = Blueprint("Rounds", __name__)
add_view_routes(blp, ROUND, RoundSource(), errors=(*WATCHERS_ONLY, errors.UNKNOWN_ROUND))


@blp.get(f"{CLUB}/rounds")
@allow(WATCHERS)
@raises(*WATCHERS_ONLY)
@blp.arguments(schemas.RoundPageQuery, location="query", as_kwargs=True)
@blp.response(200)
def list_rounds(code: str, cursor: str = "", over: bool | None = None) -> schemas.ClubRounds:
    """List a club's rounds, the latest made first, and the team that it follows."""
    db, club = get_db(), as_watcher(code)
    found = store.of_club(
        db, club.id, get_caller().id, int(cursor) if cursor else None, ROUNDS_A_PAGE + 1, over
    )
    page = found[:ROUNDS_A_PAGE]
    return {
        "items": [view.listed(each) for each in page],
        "next": str(page[-1].number) if len(found) > len(page) else None,
        "team": teams.followed_by(db, club.id),
    }


@blp.get("/v1/guests/me/rounds")
@allow(GUESTS)
@blp.response(200)
def list_my_rounds() -> Page[schemas.ListedRound]:
    """List the next hundred open and playing rounds of all your clubs, soonest first."""
    return Page([view.listed(each) for each in store.next_for(get_db(), get_caller().id)], None)


@blp.post(f"{CLUB}/rounds")
@allow(GUESTS)
@raises(*ADMINS_ONLY, *room_errors.CHOOSING_A_MATCH, errors.TOO_MANY_ROUNDS)
@blp.arguments(schemas.NewRound)
@transactional
@blp.response(201)
def create_round(body: dict[str, Any], code: str) -> schemas.RoundView:
    """Add a round, whose draft starts by itself. It takes its game's options, as a room does."""
    db, guest = get_db(), get_caller().id
    as_watcher(code).require_admin()
    match = matches.lock_for_round(db, body["match_id"], guest) if "match_id" in body else None
    club = as_admin(code)
    PLANS.spend(guest)
    made = planning.add(db, club, body, match)
    store.report_choice(db, made)
    return _render(code, made.id)


@blp.patch(ROUND)
@allow(GUESTS)
@raises(*ADMINS_ONLY, *_CHANGING)
@blp.arguments(schemas.RoundTime, as_kwargs=True)
@transactional
@blp.response(200)
def move_round(code: str, id: str, draft_at: datetime) -> schemas.RoundView:
    """Give an open round's draft another time."""
    round = store.lock(get_db(), as_admin(code).id, id)
    PLANS.spend(get_caller().id)
    planning.move(get_db(), round, draft_at)
    return _render(code, id)


@blp.delete(ROUND)
@allow(GUESTS)
@raises(*ADMINS_ONLY, *_CHANGING)
@transactional
@blp.response(204)
def call_off_round(code: str, id: str) -> None:
    """Make a round void, before its draft or before its match kicks off."""
    planning.call_off(get_db(), store.lock(get_db(), as_admin(code).id, id))


@blp.post(f"{ROUND}/start")
@allow(GUESTS)
@raises(*ADMINS_ONLY, *_CHANGING, *room_errors.STARTING)
@transactional
@blp.response(200)
def start_round(code: str, id: str) -> schemas.RoundView:
    """Start the draft ahead of its time. Every table can be read as soon as this answers."""
    db = get_db()
    store.hold_match(db, id)
    await_acks(*starting.ack_keys(starting.start(db, store.lock(db, as_admin(code).id, id))))
    return _render(code, id)


@blp.get(f"{ROUND}/qr.svg")
@allow(ANYBODY)
@raises(NOT_FOUND)
@blp.response(200, {}, content_type="image/svg+xml")
def draw_round_qr_code(code: str, id: str) -> Response:
    """Get the link that joins the club and enters the round as a QR code. It does not tell if they exist."""
    if not (codes.could_be_a_room_code(code) and store.ROUND_ID.fullmatch(id)):
        raise NOT_FOUND("No club and round could have these names.")
    return Response(links.qr_svg(f"{public_origin()}/c/{code}/r/{id}"), content_type="image/svg+xml")


@blp.post(f"{ROUND}/entries")
@allow(GUESTS)
@raises(*MEMBERS_ONLY, *_CHANGING, errors.UNKNOWN_FOOTBALLER)
@blp.arguments(schemas.RoundEntryBody, as_kwargs=True)
@transactional
@blp.response(200)
def enter_round(
    code: str, id: str, wishes: list[str] | None = None, autopick: bool | None = None
) -> schemas.RoundEntry:
    """Say that you are in. Until the draft, send it again to change your wish list or autopick."""
    db, guest = get_db(), get_caller().id
    round = store.lock(db, as_member(code).id, id, guest)
    ENTRIES.spend(guest)
    entries.enter(db, round, guest, wishes, autopick)
    return view.entry(db, round, guest)


@blp.get(f"{ROUND}/entries/me")
@allow(GUESTS)
@raises(*MEMBERS_ONLY, errors.UNKNOWN_ROUND)
@blp.response(200)
def read_round_entry(code: str, id: str) -> schemas.RoundEntry:
    """Read your wish list, which nobody else can, and the footballers that it may name."""
    return view.entry(get_db(), store.read(get_db(), as_watcher(code).id, id), get_caller().id)


@blp.delete(f"{ROUND}/entries/me")
@allow(GUESTS)
@raises(*MEMBERS_ONLY, *_CHANGING)
@transactional
@blp.response(204)
def withdraw_from_round(code: str, id: str) -> None:
    """Say that you are out, before the draft."""
    entries.withdraw(get_db(), store.lock(get_db(), as_member(code).id, id), get_caller().id)


@blp.put(f"{CLUB}/team")
@allow(GUESTS)
@raises(*ADMINS_ONLY)
@blp.arguments(schemas.ClubTeamBody, as_kwargs=True)
@transactional
@blp.response(200)
def follow_team(code: str, name: str, minutes_before: int) -> teams.FollowedTeam:
    """Follow a team: each of its listed matches becomes a round, two weeks ahead."""
    club, team = as_admin(code), teams.FollowedTeam(name, minutes_before)
    PLANS.spend(get_caller().id)
    teams.follow(get_db(), club.id, team)
    return team


@blp.delete(f"{CLUB}/team")
@allow(GUESTS)
@raises(*ADMINS_ONLY)
@transactional
@blp.response(204)
def unfollow_team(code: str) -> None:
    """Stop following the team. The rounds that it has brought stay."""
    teams.unfollow(get_db(), as_admin(code).id)


def _render(code: str, round_id: str) -> schemas.RoundView:
    return view.render(get_db(), f"{code}/{round_id}", get_caller())
