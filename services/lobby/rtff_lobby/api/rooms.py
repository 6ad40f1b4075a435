"""Rooms: making one, sharing it, starting its games, and its rematch."""

from rtff_lobby import codes, errors, hosting, links, playing, seating, view
from rtff_lobby.api.access import HOST_ONLY, MEMBERS_ONLY, ROOM, as_host, as_member, by_its_code
from rtff_lobby.schemas import bodies, replies
from rtff_lobby.store import guests, news, rooms
from rtff_shared.clock import iso
from rtff_shared.http.call import Call
from rtff_shared.http.limits import Limit
from rtff_shared.http.routes import ANYBODY, GUESTS, Routes
from rtff_shared.problems import NOT_FOUND, RATE_LIMITED
from rtff_shared.streams.source import Source
from rtff_shared.tokens import Caller, issue_token

NEW_ROOMS = Limit("new rooms", burst=200, per_minute=30)

routes = Routes("Rooms")
routes.view(ROOM, Source(news.TOPIC, view.render), errors=MEMBERS_ONLY)


@routes.post(
    "/v1/lobbies",
    GUESTS,
    body=bodies.NewRoom,
    status=201,
    errors=[*errors.CHOOSING_A_MATCH, errors.ROOM_FULL, RATE_LIMITED],
)
def create_room(call: Call) -> replies.RoomView:
    """Open a room, as its host."""
    db, body, guest = call.db, call.body, call.caller.id
    call.spend(NEW_ROOMS, guest)
    setup = hosting.new_setup(db, body)
    name = guests.name_of(db, guest)
    code = hosting.create(db, setup, hosting.hold_chosen_matches(db, body), guest, body.get("name", name))
    if body["bots"]:
        seating.add_bots(db, rooms.read(db, code), body["bots"])
    return view.render(db, code, call.caller)


@routes.add(
    "PATCH",
    ROOM,
    GUESTS,
    body=bodies.RoomChanges,
    errors=[*HOST_ONLY, *errors.CHOOSING_A_MATCH, errors.ALREADY_STARTED, errors.ROOM_FULL],
)
def change_room(call: Call, code: str) -> replies.RoomView:
    """Change the match, the format or the options, before the start."""
    chosen = hosting.hold_chosen_matches(call.db, call.body)
    room = as_host(call, code)
    hosting.change(call.db, room, hosting.changed_setup(call.db, room, call.body), chosen)
    return view.render(call.db, code, call.caller)


@routes.get(f"{ROOM}/preview", ANYBODY)
def preview_room(call: Call, code: str) -> replies.RoomPreview:
    """See what a code leads to, before joining."""
    return view.preview(by_its_code(call, rooms.read(call.db, code)), call.caller, call.origin)


@routes.get(f"{ROOM}/qr.svg", ANYBODY, media_type="image/svg+xml", errors=[NOT_FOUND])
def draw_qr_code(call: Call, code: str) -> bytes:
    """Get the link that joins a room as a QR code. It does not tell whether the room exists."""
    if not codes.could_be_a_room_code(code):
        raise NOT_FOUND("No room could have this code.")
    return links.qr_svg(links.join_url(call.origin, code))


@routes.post(f"{ROOM}/spectators", ANYBODY, status=201)
def become_spectator(call: Call, code: str) -> replies.SpectatorSession:
    """Get a token that watches this room and its games, and sees no hand."""
    room = by_its_code(call, rooms.read(call.db, code))
    token, expires_at = issue_token(call.settings, Caller("spectator", room=room.code))
    return {"token": token, "expires_at": iso(expires_at), "room": room.code}


@routes.post(f"{ROOM}/start", GUESTS, errors=[*HOST_ONLY, errors.ALREADY_STARTED, *errors.STARTING])
def start_room(call: Call, code: str) -> replies.RoomView:
    """Start the draft. It can be read as soon as this answers."""
    room = as_host(call, code)
    call.await_acks(playing.ack_key(code))
    playing.start(call.db, room)
    return view.render(call.db, code, call.caller)


@routes.post(
    f"{ROOM}/games",
    GUESTS,
    body=bodies.NextGameBody,
    status=201,
    errors=[*HOST_ONLY, errors.NOT_NEXT_GAME, errors.UNKNOWN_MATCH, errors.MATCH_TAKEN, *errors.STARTING],
)
def start_next_game(call: Call, code: str) -> replies.RoomView:
    """Start the next round of an RTFF series, on the match given or on the next in the room's list."""
    chosen = hosting.hold_chosen_matches(call.db, call.body)
    room = as_host(call, code)
    call.await_acks(playing.ack_key(code))
    playing.start_next_game(call.db, room, call.body["number"], chosen[0] if chosen else None)
    return view.render(call.db, code, call.caller)


@routes.post(
    f"{ROOM}/rematch",
    GUESTS,
    body=bodies.MatchChoice,
    status=201,
    other_statuses=[200],
    errors=[*MEMBERS_ONLY, errors.NOT_FINISHED, *errors.CHOOSING_A_MATCH, errors.ROOM_FULL],
)
def create_rematch(call: Call, code: str) -> replies.RoomPreview:
    """Open a new room with the same people and options. Whoever asks second is given the same room."""
    db = call.db
    chosen = hosting.hold_chosen_matches(db, call.body)
    room = as_member(call, code)
    if room.status != "finished":
        raise errors.NOT_FINISHED()
    if room.rematch and (rematch := rooms.read(db, room.rematch)).status != "closed":
        call.status = 200
    else:
        call.spend(NEW_ROOMS, call.caller.id)
        setup = hosting.changed_setup(db, room, call.body)
        rematch = rooms.read(db, hosting.create_rematch(db, room, setup, chosen, call.caller.id))
    return view.preview(rematch, call.caller, call.origin)
