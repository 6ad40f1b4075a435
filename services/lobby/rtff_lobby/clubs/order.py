"""Keeping order in a club: mutes, removals, bans, spectators and the invitation. Each needs its lock."""

from rtff_lobby.clubs import members, membership, news, store
from rtff_lobby.clubs.model import Club, Member, SpectatorAccess
from rtff_lobby.errors import CANNOT_MODERATE
from rtff_shared import revocations
from rtff_shared.database import Db
from rtff_shared.messages.identity import Revocation

_TABLES = "SELECT code FROM rooms JOIN rounds ON rounds.id = round WHERE club = %s"
_SPECTATORS: dict[SpectatorAccess, str] = {
    "read": "Spectators can watch, and read the chat.",
    "watch": "Spectators can watch, but not read the chat.",
    "closed": "The club is closed to spectators.",
}


def set_spectators(db: Db, club: Club, access: SpectatorAccess) -> None:
    if access != club.spectators:
        store.update(db, club.id, spectators=access)
        if access == "closed":
            for table in db.execute(_TABLES, (club.id,)).fetchall():
                revocations.revoke(db, Revocation(table.code))
        news.announce(db, club.id, "spectators_changed", _SPECTATORS[access])


def renew_invitation(db: Db, club: Club) -> None:
    store.renew_code(db, club.id)
    news.announce(
        db, club.id, "invitation_renewed", "The club has a new invitation. Only members can use the old."
    )


def set_muted(db: Db, club: Club, member: Member, muted: bool) -> None:
    if muted == member.muted:
        return
    _spare_admins(member)
    members.update(db, club.id, member.id, muted=muted)
    text = f"{member.name} was muted." if muted else f"{member.name} can chat again."
    news.announce(db, club.id, "muted" if muted else "unmuted", text, member=member.id, name=member.name)


def remove(db: Db, club: Club, member: Member) -> None:
    """The invitation would let them in again."""
    if member.present:
        _show_out(db, club, member, f"{member.name} was removed.")


def ban(db: Db, club: Club, member: Member) -> None:
    """Also somebody who has left, so that leaving is no way round it."""
    if not member.banned:
        _show_out(db, club, member, f"{member.name} was banned.")
        members.update(db, club.id, member.id, banned=True)


def lift_ban(db: Db, club: Club, member: Member) -> None:
    if member.banned:
        members.update(db, club.id, member.id, banned=False)
        text = f"{member.name} may join again."
        news.announce(db, club.id, "unbanned", text, member=member.id, name=member.name)


def delete_message(db: Db, code: str, seq: int) -> None:
    """It takes the lock itself, for the operator's sake."""
    if store.has_code(db, code) and news.LOG.delete(db, (club := store.lock(db, code)).id, seq):
        news.announce(db, club.id, "message_deleted", "A message was deleted.", message=seq)


def _show_out(db: Db, club: Club, member: Member, text: str) -> None:
    """Whoever has the code can ask for a token without saying who they are, so spectators lose the chat."""
    _spare_admins(member)
    if club.spectators == "read":
        set_spectators(db, club, "watch")
    membership.depart(db, club.id, member, "removed", text)


def _spare_admins(member: Member) -> None:
    if member.admin:
        raise CANNOT_MODERATE(f"{member.name} is an admin, and must first stop being one.")
