"""What the operator can do for a room that is stuck, or about one that should not go on."""

from flask_smorest import Blueprint

from rtff_lobby import errors, order, seating, view
from rtff_lobby.api.access import tell_scorers
from rtff_lobby.model import Room
from rtff_lobby.schemas import bodies, replies
from rtff_lobby.store import games, rooms, sightings
from rtff_shared.http.auth import OPERATORS, allow, get_caller
from rtff_shared.http.context import get_db
from rtff_shared.http.documentation import raises
from rtff_shared.http.writes import transactional

_ROOM = "/v1/operator/lobby/rooms/<code>"

blp = Blueprint("Rooms, for the operator", __name__)


@blp.get(_ROOM)
@allow(OPERATORS)
@blp.response(200)
def find_room(code: str) -> replies.FoundRoom:
    """Find a room by its code, or by that of any of its games."""
    return _found(_room_code(code))


@blp.put(f"{_ROOM}/host")
@allow(OPERATORS)
@raises(errors.CANNOT_HOST, errors.ROOM_CLOSED)
@blp.arguments(bodies.HostBody, as_kwargs=True)
@transactional
@blp.response(200)
def hand_room_over(code: str, id: str) -> replies.FoundRoom:
    """Make somebody the host for good: a host who was away does not get the role back."""
    db, room = get_db(), _locked(code)
    if room.status == "closed":
        raise errors.ROOM_CLOSED()
    heir = room.heir(id)
    rooms.update(db, room.code, absent_host=None)
    seating.make_host(db, room, heir)
    tell_scorers(room.code)
    return _found(room.code)


@blp.post(f"{_ROOM}/close")
@allow(OPERATORS)
@raises(errors.ALREADY_FINISHED)
@transactional
@blp.response(200)
def close_room(code: str) -> replies.FoundRoom:
    """Close a room for good. Nobody can join or chat, and no further game starts."""
    room = _locked(code)
    order.close(get_db(), room)
    tell_scorers(room.code)
    return _found(room.code)


def _room_code(code: str) -> str:
    return games.room_of(get_db(), code) or code


def _locked(code: str) -> Room:
    return rooms.lock(get_db(), _room_code(code))


def _found(code: str) -> replies.FoundRoom:
    room = view.render(get_db(), code, get_caller())
    is_noted = room["host"] and room["status"] in ("open", "playing")
    return {"room": room, "host_silent_seconds": sightings.host_silence(get_db(), code) if is_noted else None}
