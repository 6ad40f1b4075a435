"""Rooms: making one, sharing it, starting its games, and its rematch."""

from typing import Any

from flask import Response
from flask_smorest import Blueprint

from rtff_lobby import (
    bot_limits,
    codes,
    errors,
    hosting,
    links,
    own_matches,
    playing,
    presence,
    seating,
    view,
)
from rtff_lobby.api import chat, members
from rtff_lobby.api.access import HOST_ONLY, MEMBERS_ONLY, ROOM, as_host, as_member, by_its_code, tell_scorers
from rtff_lobby.clubs.access import refuse_if_a_club
from rtff_lobby.clubs.errors import CLUB_CODE
from rtff_lobby.schemas import bodies, replies
from rtff_lobby.store import guests, matches, news, rooms
from rtff_shared.clock import iso
from rtff_shared.database import Database
from rtff_shared.http.auth import ANYBODY, GUESTS, allow, get_caller
from rtff_shared.http.context import get_db, get_settings, public_origin
from rtff_shared.http.documentation import raises
from rtff_shared.http.limits import Limit
from rtff_shared.http.secrecy import holds_secret
from rtff_shared.http.views import add_view_routes
from rtff_shared.http.writes import await_acks, transactional
from rtff_shared.problems import NOT_FOUND, RATE_LIMITED
from rtff_shared.streams.source import Source
from rtff_shared.tokens import Caller, issue_token

NEW_ROOMS = Limit("new rooms", burst=200, per_minute=30)


def _read(database: Database, code: str, caller: Caller, since: int | None) -> replies.RoomView:
    with database.connection() as db:
        if caller.id:
            presence.attend(db, code, caller.id)
        return view.render(db, code, caller, since)


blp = Blueprint("Rooms", __name__)
blp.register_blueprint(members.blp)
blp.register_blueprint(chat.blp)
add_view_routes(
    blp,
    ROOM,
    Source(news.TOPIC, view.render, read=_read),
    errors=(*MEMBERS_ONLY, errors.CLOSED_TO_SPECTATORS, CLUB_CODE),
)


@blp.post("/v1/lobbies")
@allow(GUESTS)
@raises(*errors.CHOOSING_A_MATCH, errors.ROOM_FULL, RATE_LIMITED)
@blp.arguments(bodies.NewRoom)
@transactional
@blp.response(201)
def create_room(body: dict[str, Any]) -> replies.RoomView:
    """Open a room, as its host."""
    db, guest = get_db(), get_caller().id
    NEW_ROOMS.spend(guest)
    setup = hosting.new_setup(db, body)
    name = guests.name_of(db, guest)
    code = hosting.create(
        db, setup, hosting.lock_chosen_matches(db, body, guest), guest, body.get("name", name)
    )
    if body["bots"]:
        seating.add_bots(db, rooms.read(db, code), body["bots"])
    tell_scorers(code)
    return view.render(db, code, get_caller())


@blp.patch(ROOM)
@allow(GUESTS)
@raises(*HOST_ONLY, *errors.CHOOSING_A_MATCH, errors.ALREADY_STARTED, errors.ROOM_FULL)
@blp.arguments(bodies.RoomChanges)
@transactional
@blp.response(200)
def change_room(body: dict[str, Any], code: str) -> replies.RoomView:
    """Change the match, the format or the options, before the start."""
    db = get_db()
    chosen = hosting.lock_chosen_matches(db, body, get_caller().id)
    room = as_host(code)
    hosting.change(db, room, hosting.changed_setup(db, room, body), chosen)
    tell_scorers(code)
    return view.render(db, code, get_caller())


@blp.get(f"{ROOM}/preview")
@allow(ANYBODY)
@raises(CLUB_CODE)
@blp.response(200)
def preview_room(code: str) -> replies.RoomPreview:
    """See what a code leads to, before joining."""
    refuse_if_a_club(code)
    return view.preview(by_its_code(rooms.read(get_db(), code)), get_caller(), public_origin())


@blp.get(f"{ROOM}/qr.svg")
@allow(ANYBODY)
@raises(NOT_FOUND)
@blp.response(200, {}, content_type="image/svg+xml")
def draw_qr_code(code: str) -> Response:
    """Get the link that joins a room as a QR code. It does not tell whether the room exists."""
    if not codes.could_be_a_room_code(code):
        raise NOT_FOUND("No room could have this code.")
    return Response(links.qr_svg(links.join_url(public_origin(), code)), content_type="image/svg+xml")


@blp.post(f"{ROOM}/spectators")
@allow(ANYBODY)
@raises(errors.REMOVED, errors.CLOSED_TO_SPECTATORS)
@transactional
@blp.response(201)
def become_spectator(code: str) -> replies.SpectatorSession:
    """Get a token that watches this room and its games, and sees no hand."""
    refuse_if_a_club(code)
    # Locked, so that no token is issued between the room's closing and its commit.
    room, guest = by_its_code(rooms.lock(get_db(), code)), get_caller().id
    if refusal := room.why_not_watch(guest):
        raise refusal
    holds_secret()
    token, expires_at = issue_token(get_settings(), Caller("spectator", room=room.code, device=guest))
    return {"token": token, "expires_at": iso(expires_at), "room": room.code}


@blp.post(f"{ROOM}/start")
@allow(GUESTS)
@raises(*HOST_ONLY, errors.ALREADY_STARTED, *errors.STARTING, RATE_LIMITED)
@transactional
@blp.response(200)
def start_room(code: str) -> replies.RoomView:
    """Start the draft. It can be read as soon as this answers."""
    db = get_db()
    room = as_host(code)
    await_acks(playing.ack_key(code))
    if room.status == "open":
        bot_limits.claim(db, room)
    playing.start(db, room)
    return view.render(db, code, get_caller())


@blp.post(f"{ROOM}/games")
@allow(GUESTS)
@raises(*HOST_ONLY, errors.NOT_NEXT_GAME, errors.UNKNOWN_MATCH, errors.MATCH_TAKEN, *errors.STARTING)
@blp.arguments(bodies.NextGameBody, as_kwargs=True)
@transactional
@blp.response(201)
def start_next_game(code: str, number: int, match_id: str | None = None) -> replies.RoomView:
    """Start the next round of an RTFF series, on the match given or on the next in the room's list."""
    db = get_db()
    chosen = matches.lock_for_share(db, [match_id] if match_id else [], get_caller().id)
    room = as_host(code)
    await_acks(playing.ack_key(code))
    playing.start_next_game(db, room, number, chosen[0] if chosen else None)
    tell_scorers(code)
    return view.render(db, code, get_caller())


@blp.post(f"{ROOM}/own-match")
@allow(GUESTS)
@raises(*HOST_ONLY, errors.CANNOT_TAKE_OVER)
@transactional
@blp.response(200)
def take_over_scoring(code: str) -> replies.RoomView:
    """Carry on after a feed has failed: the game moves to a copy of its match, which the room scores."""
    db = get_db()
    own_matches.take_over(db, as_host(code), get_caller().id)
    tell_scorers(code)
    return view.render(db, code, get_caller())


@blp.post(f"{ROOM}/rematch")
@allow(GUESTS)
@raises(*MEMBERS_ONLY, errors.NOT_FINISHED, *errors.CHOOSING_A_MATCH, errors.ROOM_FULL)
@blp.arguments(bodies.MatchChoice)
@transactional
@blp.alt_response(200, success=True)
@blp.response(201)
def create_rematch(body: dict[str, Any], code: str) -> tuple[replies.RoomPreview, int]:
    """Open a new room with the same people and options. Whoever asks second is given the same room."""
    db = get_db()
    chosen = hosting.lock_chosen_matches(db, body, get_caller().id)
    room = as_member(code)
    if room.status != "finished":
        raise errors.NOT_FINISHED()
    hosting.check_house_rules(db, room, body)
    if room.rematch and (rematch := rooms.read(db, room.rematch)).status != "closed":
        status = 200
    else:
        status = 201
        NEW_ROOMS.spend(get_caller().id)
        setup = hosting.changed_setup(db, room, body)
        rematch = rooms.read(db, hosting.create_rematch(db, room, setup, chosen, get_caller().id))
        tell_scorers(rematch.code)
    return view.preview(rematch, get_caller(), public_origin()), status
