"""Who is in a club: joining, names and leaving. The caller holds the club's lock."""

from rtff_lobby import names
from rtff_lobby.clubs import admins, errors, members, news
from rtff_lobby.clubs.model import Club, Member
from rtff_lobby.clubs.replies import ClubNewsKind
from rtff_lobby.rounds.entries import withdraw_from_club
from rtff_shared.clock import now
from rtff_shared.database import Db


def join(db: Db, club: Club, guest: str, chosen_name: str | None, usual_name: str) -> None:
    """A usual name that is taken gets a number, so that joining needs no second try."""
    if club.has_you:
        return
    if club.you:
        name = _come_back(db, club, club.you, chosen_name)
    else:
        name = chosen_name or usual_name
        if chosen_name:
            _require_distinct(db, club, guest, name)
        elif members.look_alike(db, club.id, guest, name):
            name = _numbered(db, club, name)
        members.add(db, club.id, guest, name)
    text = f"{name} is back." if club.you else f"{name} has joined."
    news.announce(db, club.id, "joined", text, member=guest, name=name)
    admins.keep_one(db, club.id)


def rename(db: Db, club: Club, member: Member, name: str) -> None:
    if name != member.name:
        _require_distinct(db, club, member.id, name)
        members.rename(db, club.id, member.id, name)
        text = f"{member.name} is now {name}."
        news.announce(db, club.id, "renamed", text, member=member.id, name=name, was=member.name)


def leave(db: Db, club: int, member: Member) -> None:
    depart(db, club, member, "left", f"{member.name} has left.")


def depart(db: Db, club: int, member: Member, kind: ClubNewsKind, text: str) -> None:
    """Their results stay, and a round that has started plays on."""
    members.update(db, club, member.id, present=False, admin=False, admin_since=None)
    withdraw_from_club(db, club, member.id)
    news.announce(db, club, kind, text, member=member.id, name=member.name)
    admins.keep_one(db, club)


def _come_back(db: Db, club: Club, member: Member, chosen_name: str | None) -> str:
    """Leaving ends no mute, and a new name would be a way to speak."""
    name = chosen_name if chosen_name and not member.muted else member.name
    rename(db, club, member, name)
    members.update(db, club.id, member.id, present=True, joined_at=now(), seen_at=now())
    return name


def _require_distinct(db: Db, club: Club, guest: str, name: str) -> None:
    if twin := members.look_alike(db, club.id, guest, name):
        suggestion = _numbered(db, club, name)
        raise errors.NAME_TAKEN(
            f"{twin} is taken in this club. How about {suggestion}?", suggestion=suggestion
        )


def _numbered(db: Db, club: Club, name: str) -> str:
    return names.numbered(name, list(members.names(db, club.id).values()))
