"""Who runs a club. One that has members always has an admin. The caller holds the club's lock."""

from rtff_lobby.clubs import errors, members, news
from rtff_lobby.clubs.model import Club, Member
from rtff_lobby.errors import CANNOT_MODERATE
from rtff_shared.database import Db


def appoint(db: Db, club: int, member: Member) -> None:
    if not member.admin:
        members.set_admin(db, club, member.id, True)
        _tell(db, club, member, f"{member.name} is now an admin.")


def demote(db: Db, club: Club, member: Member) -> None:
    """By `club.you`, or by the operator, whom seniority does not bind."""
    if not member.admin:
        return
    mine, theirs = club.you and club.you.admin_since, member.admin_since
    if mine and theirs and theirs < mine:
        raise CANNOT_MODERATE(f"{member.name} has been an admin for longer than you.")
    if members.count_admins(db, club.id) == 1:
        raise errors.LAST_ADMIN("A club needs an admin. Appoint another first.")
    members.set_admin(db, club.id, member.id, False)
    _tell(db, club.id, member, f"{member.name} is no longer an admin.")


def keep_one(db: Db, club: int) -> None:
    if not members.count_admins(db, club) and (heir := members.heir(db, club)):
        appoint(db, club, heir)


def _tell(db: Db, club: int, member: Member, text: str) -> None:
    news.announce(db, club, "admins_changed", text, member=member.id, name=member.name)
