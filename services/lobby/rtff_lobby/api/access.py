"""Finds the room that a request names, for those who may have it."""

from rtff_lobby import errors
from rtff_lobby.model import Room
from rtff_lobby.store import rooms
from rtff_shared.http.call import Call
from rtff_shared.problems import NOT_HOST

ROOM = "/v1/lobbies/<code>"
MEMBERS_ONLY = (errors.REMOVED,)
HOST_ONLY = (errors.REMOVED, NOT_HOST)


def as_member(call: Call, code: str) -> Room:
    room = rooms.lock(call.db, code)
    room.require_access(call.caller)
    return room


def as_host(call: Call, code: str) -> Room:
    room = rooms.lock(call.db, code)
    room.require_host(call.caller)
    return room


def by_its_code(call: Call, room: Room) -> Room:
    """For what the code alone opens. Members have nothing to guess, so a guesser beside them does no harm."""
    if not room.is_here(call.caller.id):
        call.refuse_if_guessing()
    return room
