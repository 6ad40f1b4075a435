"""Clubs: founding one, sharing it, and setting it up."""

from typing import Any

from flask_smorest import Blueprint

from rtff_lobby.api import access as room_access
from rtff_lobby.clubs import bodies, errors, founding, order, replies, store, view
from rtff_lobby.clubs.access import ADMINS_ONLY, CLUB, WATCHERS_ONLY, as_ruling_admin, by_its_code
from rtff_lobby.clubs.api import chat, members, seasons
from rtff_lobby.clubs.model import SpectatorAccess
from rtff_lobby.clubs.streams import ClubSource
from rtff_lobby.errors import CLOSED_TO_SPECTATORS, NOT_FINISHED
from rtff_lobby.schemas.bodies import RoomPageQuery
from rtff_lobby.schemas.replies import SpectatorSession
from rtff_lobby.store import guests
from rtff_shared.clock import iso
from rtff_shared.http.auth import ANYBODY, GUESTS, allow, get_caller
from rtff_shared.http.context import get_db, get_settings, public_origin
from rtff_shared.http.documentation import Page, raises
from rtff_shared.http.limits import Limit
from rtff_shared.http.secrecy import holds_secret
from rtff_shared.http.views import add_view_routes
from rtff_shared.http.writes import transactional
from rtff_shared.tokens import Caller, issue_token

NEW_CLUBS = Limit("new clubs", burst=100, per_minute=2)
# A club keeps every code that it has had, and tells each of every change.
RENEWALS = Limit("new invitations", burst=10, per_minute=1 / 60)
CLUBS_A_PAGE = 50
_STRANGERS = (errors.BANNED, errors.INVITATION_RENEWED)

blp = Blueprint("Clubs", __name__)
for part in (members, chat, seasons):
    blp.register_blueprint(part.blp)
add_view_routes(blp, CLUB, ClubSource(), errors=WATCHERS_ONLY)


@blp.post("/v1/clubs")
@allow(GUESTS)
@blp.arguments(bodies.NewClub)
@transactional
@blp.response(201)
def create_club(body: dict[str, Any]) -> replies.ClubView:
    """Found a club, as its first admin. Its `house_rules` are those of every round that names none."""
    db, guest = get_db(), get_caller().id
    NEW_CLUBS.spend(guest)
    house_rules = founding.checked_house_rules(db, body)
    club = founding.found(db, body["name"], house_rules, guest, guests.name_of(db, guest))
    return view.render(db, club.code, get_caller())


@blp.post(f"{room_access.ROOM}/club")
@allow(GUESTS)
@raises(*room_access.MEMBERS_ONLY, *_STRANGERS, NOT_FINISHED, errors.ALREADY_IN_A_CLUB)
@blp.arguments(bodies.ClubName, as_kwargs=True)
@transactional
@blp.alt_response(200, success=True)
@blp.response(201)
def create_club_from_room(code: str, name: str | None = None) -> tuple[replies.ClubPreview, int]:
    """Make a club of a finished room's people and house rules. Whoever asks second is given the same club."""
    db, guest = get_db(), get_caller().id
    room = room_access.as_member(code)
    if room.round:
        raise errors.ALREADY_IN_A_CLUB()
    if room.status != "finished":
        raise NOT_FINISHED()
    invitation, status = store.first_code_from(db, room.code), 200
    if invitation is None:
        NEW_CLUBS.spend(guest)
        invitation, status = founding.found_from_room(db, room, name, guest).code, 201
    return view.preview(store.read(db, invitation, guest), invitation, public_origin()), status


@blp.get("/v1/guests/me/clubs")
@allow(GUESTS)
@blp.arguments(RoomPageQuery, location="query", as_kwargs=True)
@blp.response(200)
def list_my_clubs(cursor: str = "") -> Page[replies.MyClub]:
    """List the clubs that you are in, oldest first."""
    found = store.of_guest(get_db(), get_caller().id, int(cursor or 0), CLUBS_A_PAGE + 1)
    page = found[:CLUBS_A_PAGE]
    return Page([view.listed(club) for club in page], str(page[-1].id) if len(found) > len(page) else None)


@blp.patch(CLUB)
@allow(GUESTS)
@raises(*ADMINS_ONLY)
@blp.arguments(bodies.ClubChanges)
@transactional
@blp.response(200)
def change_club(body: dict[str, Any], code: str) -> replies.ClubView:
    """Change the club's name or its house rules."""
    db = get_db()
    founding.change(db, as_ruling_admin(code), body)
    return view.render(db, code, get_caller())


@blp.get(f"{CLUB}/preview")
@allow(ANYBODY)
@raises(*_STRANGERS)
@blp.response(200)
def preview_club(code: str) -> replies.ClubPreview:
    """See what an invitation leads to, before joining."""
    return view.preview(by_its_code(store.read(get_db(), code, get_caller().id)), code, public_origin())


@blp.post(f"{CLUB}/invitation")
@allow(GUESTS)
@raises(*ADMINS_ONLY)
@transactional
@blp.response(201)
def renew_invitation(code: str) -> replies.ClubView:
    """Give the club a new `code`. Members can still use the old ones, but strangers and spectators cannot."""
    db, club = get_db(), as_ruling_admin(code)
    RENEWALS.spend(str(club.id))
    order.renew_invitation(db, club)
    return view.render(db, code, get_caller())


@blp.post(f"{CLUB}/spectators")
@allow(ANYBODY)
@raises(*_STRANGERS, CLOSED_TO_SPECTATORS)
@transactional
@blp.response(201)
def watch_club(code: str) -> SpectatorSession:
    """Get a token that watches this club and its rounds, until the invitation is renewed."""
    club = by_its_code(store.read(get_db(), code, get_caller().id))
    if refusal := club.why_not_look(code):
        raise refusal
    club.require_open_to_spectators()
    holds_secret()
    token, expires_at = issue_token(get_settings(), Caller("spectator", room=club.code))
    return {"token": token, "expires_at": iso(expires_at), "room": club.code}


@blp.put(f"{CLUB}/spectators")
@allow(GUESTS)
@raises(*ADMINS_ONLY)
@blp.arguments(bodies.ClubSpectators, as_kwargs=True)
@transactional
@blp.response(200)
def set_club_spectator_access(code: str, access: SpectatorAccess) -> replies.ClubView:
    """Choose what spectators may do. A new club lets them watch, but not read its chat."""
    db = get_db()
    order.set_spectators(db, as_ruling_admin(code), access)
    return view.render(db, code, get_caller())
