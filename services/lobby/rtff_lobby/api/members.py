"""The people and bots in a room, and what they say."""

from rtff_lobby import errors, seating, view
from rtff_lobby.api.access import HOST_ONLY, MEMBERS_ONLY, ROOM, as_host, as_member, by_its_code
from rtff_lobby.schemas import bodies, replies
from rtff_lobby.store import guests, news, rooms
from rtff_shared.http.call import Call
from rtff_shared.http.limits import Limit
from rtff_shared.http.routes import GUESTS, Routes

MESSAGES = Limit("messages", burst=15, per_minute=30)
REACTIONS = Limit("reactions", burst=30, per_minute=90)
# Each of these tells the whole room, so without a limit they would be a way round the one on chat.
SEAT_CHANGES = Limit("changes of seat or name in this room", burst=20, per_minute=6)

routes = Routes("Rooms")


@routes.post(
    f"{ROOM}/members",
    GUESTS,
    body=bodies.JoinBody,
    errors=[errors.REMOVED, errors.ALREADY_STARTED, errors.ROOM_CLOSED, errors.ROOM_FULL, errors.NAME_TAKEN],
)
def join_room(call: Call, code: str) -> replies.RoomView:
    """Take a seat, or come back to yours. `name_taken` comes with a free name as its `suggestion`."""
    guest = call.caller.id
    name = guests.name_of(call.db, guest)
    room = by_its_code(call, rooms.lock(call.db, code))
    if not room.is_here(guest):
        call.spend(SEAT_CHANGES, f"{code}/{guest}")
    seating.join(call.db, room, guest, call.body.get("name", name))
    return view.render(call.db, code, call.caller)


@routes.add(
    "PATCH",
    f"{ROOM}/members/me",
    GUESTS,
    body=bodies.NameBody,
    errors=[*MEMBERS_ONLY, errors.ALREADY_STARTED, errors.NAME_TAKEN],
)
def rename_member(call: Call, code: str) -> replies.RoomView:
    """Change your name in this room, before the start."""
    room = as_member(call, code)
    call.spend(SEAT_CHANGES, f"{code}/{call.caller.id}")
    seating.rename(call.db, room, call.caller.id, call.body["name"])
    return view.render(call.db, code, call.caller)


@routes.add("DELETE", f"{ROOM}/members/me", GUESTS, errors=MEMBERS_ONLY)
def leave_room(call: Call, code: str) -> None:
    """Leave. After the start your seat plays on, and joining again brings you back to it."""
    seating.leave(call.db, as_member(call, code), call.caller.id)


@routes.add(
    "DELETE",
    f"{ROOM}/members/<id>",
    GUESTS,
    errors=[*HOST_ONLY, errors.UNKNOWN_MEMBER, errors.ALREADY_STARTED],
)
def remove_member(call: Call, code: str, id: str) -> None:
    """Remove a person or a bot. After the start a person loses the room and its chat, but not their game."""
    if id == call.caller.id:
        leave_room(call, code)
    else:
        seating.remove(call.db, as_host(call, code), id)


@routes.add("PUT", f"{ROOM}/host", GUESTS, body=bodies.HostBody, errors=[*HOST_ONLY, errors.CANNOT_HOST])
def pass_host(call: Call, code: str) -> replies.RoomView:
    """Make somebody else the host."""
    room = as_host(call, code)
    heir = next((each for each in room.people if each.id == call.body["id"]), None)
    if heir is None:
        raise errors.CANNOT_HOST()
    if heir.id != room.host:
        seating.make_host(call.db, room, heir)
    return view.render(call.db, code, call.caller)


@routes.post(
    f"{ROOM}/bots",
    GUESTS,
    body=bodies.BotsBody,
    status=201,
    errors=[*HOST_ONLY, errors.ALREADY_STARTED, errors.ROOM_FULL],
)
def add_bots(call: Call, code: str) -> replies.RoomView:
    """Seat bots, which the server plays."""
    seating.add_bots(call.db, as_host(call, code), call.body["count"])
    return view.render(call.db, code, call.caller)


@routes.post(f"{ROOM}/messages", GUESTS, body=bodies.MessageBody, status=201, errors=MEMBERS_ONLY)
def send_message(call: Call, code: str) -> replies.RoomNews:
    """Say something to the room, before, during or after its games."""
    return _say(call, code, "chat", call.body["text"], MESSAGES)


@routes.post(f"{ROOM}/reactions", GUESTS, body=bodies.ReactionBody, status=201, errors=MEMBERS_ONLY)
def send_reaction(call: Call, code: str) -> replies.RoomNews:
    """React with one emoji."""
    return _say(call, code, "reaction", call.body["emoji"], REACTIONS)


def _say(call: Call, code: str, kind: replies.NewsKind, text: str, limit: Limit) -> replies.RoomNews:
    guest = call.caller.id
    room = as_member(call, code)
    call.spend(limit, guest)
    return news.announce(call.db, code, kind, text, member=guest, name=room.names[guest])
