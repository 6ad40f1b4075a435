"""Finds the club that a request names, for those who may have it."""

from rtff_lobby.clubs import errors, store
from rtff_lobby.clubs.model import Club
from rtff_shared.http.auth import get_caller
from rtff_shared.http.codes import refuse_if_guessing
from rtff_shared.http.context import get_db

CLUB = "/v1/clubs/<code>"
WATCHERS_ONLY = (errors.BANNED,)
MEMBERS_ONLY = (errors.BANNED,)
ADMINS_ONLY = (errors.BANNED, errors.NOT_ADMIN)


def as_watcher(code: str) -> Club:
    """For a read: the club is not locked."""
    club = store.read(get_db(), code, get_caller().id)
    club.require_watcher(get_caller())
    return club


def as_member(code: str) -> Club:
    club = store.lock(get_db(), code, get_caller().id)
    club.require_member()
    return club


def as_admin(code: str) -> Club:
    club = store.lock(get_db(), code, get_caller().id)
    club.require_admin()
    return club


def by_its_code(club: Club) -> Club:
    """For what the code alone opens. Members have nothing to guess, so a guesser beside them does no harm."""
    if not club.has_you:
        refuse_if_guessing()
    return club
