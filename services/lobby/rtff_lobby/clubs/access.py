"""Finds the club that a request names, for those who may have it."""

from rtff_lobby.clubs import errors, members, store
from rtff_lobby.clubs.model import Club, Member
from rtff_lobby.errors import CLOSED_TO_SPECTATORS
from rtff_shared.http.auth import get_caller
from rtff_shared.http.codes import refuse_if_guessing
from rtff_shared.http.context import get_db
from rtff_shared.http.limits import Limit

CLUB = "/v1/clubs/<code>"
WATCHERS_ONLY = (errors.BANNED, CLOSED_TO_SPECTATORS)
MEMBERS_ONLY = (errors.BANNED,)
ADMINS_ONLY = (errors.BANNED, errors.NOT_ADMIN)
# Each of these tells the whole club.
RULINGS = Limit("changes to a club", burst=500, per_minute=20)


def as_watcher(code: str) -> Club:
    """For a read: the club is not locked."""
    club = store.read(get_db(), code, get_caller().id)
    club.require_watcher(get_caller())
    return club


def as_member(code: str) -> Club:
    club = store.lock(get_db(), code, get_caller().id)
    club.require_member()
    members.note_visit(get_db(), club)
    return club


def as_admin(code: str) -> Club:
    club = as_member(code)
    club.require_admin()
    return club


def as_ruling_admin(code: str) -> Club:
    """For a change to the club itself or to its people. The operator passes, where the route allows."""
    if get_caller().role == "operator":
        return store.lock(get_db(), code)
    club = as_admin(code)
    RULINGS.spend(get_caller().id)
    return club


def member_of(club: Club, id: str) -> Member:
    """Somebody who is or ever was one."""
    member = members.find(get_db(), club.id, id)
    if member is None:
        raise errors.UNKNOWN_MEMBER()
    return member


def by_its_code(club: Club) -> Club:
    """For what the code alone opens. Members have nothing to guess, so a guesser beside them does no harm."""
    if not club.has_you:
        refuse_if_guessing()
    return club


def refuse_if_a_club(code: str) -> None:
    """For a room's routes that a typed code reaches. A pub that types its club's code is not guessing."""
    if store.has_code(get_db(), code):
        refuse_if_guessing()
        raise errors.CLUB_CODE("This is the code of a club, not of a room.")
