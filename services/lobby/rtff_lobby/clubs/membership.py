"""Who is in a club: joining, names, leaving and the admins. The caller holds the club's lock."""

from rtff_lobby import names
from rtff_lobby.clubs import errors, members, news
from rtff_lobby.clubs.model import Club
from rtff_shared.database import Db


def join(db: Db, club: Club, guest: str, chosen_name: str | None, usual_name: str) -> None:
    """A usual name that is taken gets a number, so that joining needs no second try."""
    if club.has_you:
        return
    name = chosen_name or (club.you.name if club.you else usual_name)
    if chosen_name:
        _require_distinct(db, club, guest, name)
    elif members.look_alike(db, club.id, guest, name):
        name = _numbered(db, club, name)
    if club.you:
        members.rename(db, club.id, guest, name)
        members.update(db, club.id, guest, present=True, admin=club.size == 0)
    else:
        members.add(db, club.id, guest, name, admin=club.size == 0)
    text = f"{name} is back." if club.you else f"{name} has joined."
    news.announce(db, club.id, "joined", text, member=guest, name=name)


def _require_distinct(db: Db, club: Club, guest: str, name: str) -> None:
    if twin := members.look_alike(db, club.id, guest, name):
        suggestion = _numbered(db, club, name)
        raise errors.NAME_TAKEN(f"This club has a {twin}. How about {suggestion}?", suggestion=suggestion)


def _numbered(db: Db, club: Club, name: str) -> str:
    return names.numbered(name, list(members.names(db, club.id).values()))
