"""Clubs: founding one, and joining it."""

from flask_smorest import Blueprint

from rtff_lobby.clubs import bodies, errors, membership, news, replies, store, view
from rtff_lobby.clubs.access import CLUB, WATCHERS_ONLY, by_its_code
from rtff_lobby.schemas.bodies import JoinBody
from rtff_lobby.schemas.replies import SpectatorSession
from rtff_lobby.store import guests
from rtff_shared.clock import iso
from rtff_shared.http.auth import ANYBODY, GUESTS, allow, get_caller
from rtff_shared.http.context import get_db, get_settings
from rtff_shared.http.documentation import raises
from rtff_shared.http.views import add_view_routes
from rtff_shared.http.writes import transactional
from rtff_shared.streams.source import Source
from rtff_shared.tokens import Caller, issue_token

blp = Blueprint("Clubs", __name__)
add_view_routes(blp, CLUB, Source(news.TOPIC, view.render), errors=WATCHERS_ONLY)


@blp.post("/v1/clubs")
@allow(GUESTS)
@blp.arguments(bodies.NewClub, as_kwargs=True)
@transactional
@blp.response(201)
def create_club(name: str) -> replies.ClubView:
    """Found a club, as its first admin."""
    db, guest = get_db(), get_caller().id
    club = store.create(db, name, {})
    membership.join(db, club, guest, None, guests.name_of(db, guest))
    return view.render(db, club.code, get_caller())


@blp.post(f"{CLUB}/members")
@allow(GUESTS)
@raises(errors.BANNED, errors.INVITATION_RENEWED, errors.CLUB_FULL, errors.NAME_TAKEN)
@blp.arguments(JoinBody, as_kwargs=True)
@transactional
@blp.response(200)
def join_club(code: str, name: str | None = None) -> replies.ClubView:
    """Join, or come back. A `name` that is taken is refused; your usual one would be given a number."""
    db, guest = get_db(), get_caller().id
    usual_name = guests.name_of(db, guest)
    club = by_its_code(store.lock(db, code, guest))
    if refusal := club.why_not_join(code):
        raise refusal
    membership.join(db, club, guest, name, usual_name)
    return view.render(db, code, get_caller())


@blp.post(f"{CLUB}/spectators")
@allow(ANYBODY)
@raises(errors.BANNED, errors.INVITATION_RENEWED)
@transactional
@blp.response(201)
def watch_club(code: str) -> SpectatorSession:
    """Get a token that watches this club and its rounds, until the invitation is renewed."""
    club = by_its_code(store.read(get_db(), code, get_caller().id))
    if refusal := club.why_not_look(code):
        raise refusal
    token, expires_at = issue_token(get_settings(), Caller("spectator", room=club.code))
    return {"token": token, "expires_at": iso(expires_at), "room": club.code}
