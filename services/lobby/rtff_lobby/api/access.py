"""Finds the room that a request names, for those who may have it."""

from rtff_lobby import errors, own_matches, presence
from rtff_lobby.model import Room
from rtff_lobby.store import rooms
from rtff_shared.http.auth import get_caller
from rtff_shared.http.codes import refuse_if_guessing
from rtff_shared.http.context import get_db
from rtff_shared.http.writes import await_acks
from rtff_shared.problems import NOT_HOST

ROOM = "/v1/lobbies/<code>"
MEMBERS_ONLY = (errors.REMOVED,)
HOST_ONLY = (errors.REMOVED, NOT_HOST)


def attended(code: str) -> Room:
    """Locked, and with the host that it has now that the caller is here."""
    presence.attend(get_db(), code, get_caller().id)
    return rooms.lock(get_db(), code)


def as_member(code: str) -> Room:
    room = attended(code)
    room.require_access(get_caller())
    return room


def as_host(code: str) -> Room:
    room = attended(code)
    room.require_host(get_caller())
    return room


def by_its_code(room: Room) -> Room:
    """For what the code alone opens. Members have nothing to guess, so a guesser beside them does no harm."""
    if not room.is_here(get_caller().id):
        refuse_if_guessing()
    return room


def tell_scorers(code: str) -> None:
    """Who may read and score a room's own match follows its people, by the time that the request answers."""
    if own_matches.report(get_db(), code):
        await_acks(own_matches.ack_key(code))
