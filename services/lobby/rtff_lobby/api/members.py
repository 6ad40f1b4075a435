"""The people and bots in a room."""

from flask_smorest import Blueprint

from rtff_lobby import errors, order, seating, view
from rtff_lobby.api.access import (
    HOST_ONLY,
    MEMBERS_ONLY,
    ROOM,
    as_host,
    as_member,
    attended,
    by_its_code,
    tell_scorers,
)
from rtff_lobby.schemas import bodies, replies
from rtff_lobby.store import guests, rooms
from rtff_shared.http.auth import GUESTS, allow, get_caller
from rtff_shared.http.context import get_db
from rtff_shared.http.documentation import raises
from rtff_shared.http.limits import Limit
from rtff_shared.http.writes import transactional

# Each of these tells the whole room, so without a limit they would be a way round the one on chat.
SEAT_CHANGES = Limit("changes of seat or name in this room", burst=20, per_minute=6)

blp = Blueprint("Members", __name__)


@blp.post(f"{ROOM}/members")
@allow(GUESTS)
@raises(errors.REMOVED, errors.ALREADY_STARTED, errors.ROOM_CLOSED, errors.ROOM_FULL, errors.NAME_TAKEN)
@blp.arguments(bodies.JoinBody, as_kwargs=True)
@transactional
@blp.response(200)
def join_room(code: str, name: str | None = None) -> replies.RoomView:
    """Take a seat, or come back to yours. `name_taken` comes with a free name as its `suggestion`."""
    guest = get_caller().id
    db = get_db()
    usual_name = guests.name_of(db, guest)
    room = by_its_code(attended(code))
    if not room.is_here(guest):
        SEAT_CHANGES.spend(f"{code}/{guest}")
    seating.join(db, room, guest, name or usual_name)
    tell_scorers(code)
    return view.render(db, code, get_caller())


@blp.patch(f"{ROOM}/members/me")
@allow(GUESTS)
@raises(*MEMBERS_ONLY, errors.ALREADY_STARTED, errors.ROOM_CLOSED, errors.NAME_TAKEN, errors.MUTED)
@blp.arguments(bodies.NameBody, as_kwargs=True)
@transactional
@blp.response(200)
def rename_member(code: str, name: str) -> replies.RoomView:
    """Change your name in this room, before the start."""
    room = as_member(code)
    SEAT_CHANGES.spend(f"{code}/{get_caller().id}")
    db = get_db()
    seating.rename(db, room, get_caller().id, name)
    tell_scorers(code)
    return view.render(db, code, get_caller())


@blp.delete(f"{ROOM}/members/me")
@allow(GUESTS)
@raises(*MEMBERS_ONLY)
@transactional
@blp.response(204)
def leave_room(code: str) -> None:
    """Leave. After the start your seat plays on, and joining again brings you back to it."""
    room = rooms.lock(get_db(), code)
    room.require_access(get_caller())
    seating.leave(get_db(), room, get_caller().id)
    tell_scorers(code)


@blp.delete(f"{ROOM}/members/<id>")
@allow(GUESTS)
@raises(*HOST_ONLY, errors.UNKNOWN_MEMBER, errors.ALREADY_STARTED, errors.CANNOT_MODERATE)
@blp.arguments(bodies.RemovalQuery, location="query", as_kwargs=True)
@transactional
@blp.response(204)
def remove_member(code: str, id: str, ban: str = "true") -> None:
    """Remove a person or a bot. After the start a person loses the room and its chat, but not their game."""
    db = get_db()
    if id == get_caller().id:
        seating.leave(db, as_member(code), id)
    else:
        order.remove(db, as_host(code), id, for_good=ban == "true")
    tell_scorers(code)


@blp.put(f"{ROOM}/host")
@allow(GUESTS)
@raises(*HOST_ONLY, errors.CANNOT_HOST)
@blp.arguments(bodies.HostBody, as_kwargs=True)
@transactional
@blp.response(200)
def pass_host(code: str, id: str) -> replies.RoomView:
    """Make somebody else the host."""
    room = as_host(code)
    heir = room.heir(id)
    db = get_db()
    if heir.id != room.host:
        seating.make_host(db, room, heir)
    tell_scorers(code)
    return view.render(db, code, get_caller())


@blp.post(f"{ROOM}/bots")
@allow(GUESTS)
@raises(*HOST_ONLY, errors.ALREADY_STARTED, errors.ROOM_FULL)
@blp.arguments(bodies.BotsBody, as_kwargs=True)
@transactional
@blp.response(201)
def add_bots(code: str, count: int) -> replies.RoomView:
    """Seat bots, which the server plays."""
    db = get_db()
    seating.add_bots(db, as_host(code), count)
    return view.render(db, code, get_caller())
