"""Keeping order in a room: mutes, bans, spectators, and closing it. The caller holds the room's lock."""

from rtff_lobby import errors, seating
from rtff_lobby.model import Room, SpectatorAccess
from rtff_lobby.rounds.results import note_table
from rtff_lobby.store import games, matches, members, news, rooms
from rtff_shared import revocations
from rtff_shared.database import Db
from rtff_shared.messages.identity import Revocation

_SPECTATORS: dict[SpectatorAccess, str] = {
    "chat": "Spectators can watch and chat.",
    "read": "Spectators can watch, and read the chat.",
    "watch": "Spectators can watch, but not read the chat.",
    "closed": "The room is closed to spectators.",
}


def set_spectators(db: Db, room: Room, access: SpectatorAccess) -> None:
    if access == room.spectator_access:
        return
    rooms.update(db, room.code, spectators=access)
    if access == "closed":
        revocations.revoke(db, Revocation(room.code))
    news.announce(db, room.code, "spectators_changed", _SPECTATORS[access])


def set_muted(db: Db, room: Room, guest: str, muted: bool) -> None:
    if muted == (guest in room.muted):
        return
    name = _name_of_subject(db, room, guest) if muted else room.names.get(guest)
    members.set_muted(db, room.code, guest, muted)
    if name is None:
        news.touch(db, room.code)
    elif muted:
        news.announce(db, room.code, "muted", f"{name} was muted.", member=guest, name=name)
    else:
        news.announce(db, room.code, "unmuted", f"{name} can chat again.", member=guest, name=name)


def ban(db: Db, room: Room, guest: str) -> None:
    """Whoever has the code can ask for a token without saying who they are, so spectators lose the chat."""
    if guest in room.removed:
        return
    name = _name_of_subject(db, room, guest)
    members.bar(db, room.code, guest)
    seating.show_out(db, room, guest, name)
    revocations.revoke(db, Revocation(room.code, device=guest))
    if room.spectator_access in ("chat", "read"):
        rooms.update(db, room.code, spectators="watch")


def lift_ban(db: Db, room: Room, guest: str) -> None:
    if guest in room.removed:
        members.unbar(db, room.code, guest)
        # Lifting the last ban must not open the chat unasked.
        rooms.update(db, room.code, spectators=room.spectator_access)
        news.touch(db, room.code)


def remove(db: Db, room: Room, manager: str, *, for_good: bool) -> None:
    member = room.member(manager)
    if member is None:
        raise errors.UNKNOWN_MEMBER()
    if for_good and not member.bot:
        ban(db, room, manager)
        return
    room.require_open()
    _spare_the_hosts(room, manager)
    seating.show_out(db, room, manager, member.name)


def delete_message(db: Db, code: str, seq: int) -> None:
    """It takes the lock itself, for the operator's sake."""
    rooms.take_lock(db, code)
    if news.LOG.delete(db, code, seq):
        news.announce(db, code, "message_deleted", "A message was deleted.", message=seq)


def close(db: Db, room: Room) -> None:
    """A game that has begun runs to its end by its own clocks, and nothing follows it."""
    if room.status == "closed":
        return
    if room.status == "finished":
        raise errors.ALREADY_FINISHED()
    rooms.update(db, room.code, status="closed", host=None, absent_host=None)
    games.drop_unsent(db, room.code)
    if room.status == "open":
        matches.release(db, room.code)
    news.announce(db, room.code, "closed", "The operator has closed this room.")
    note_table(db, room)


def _name_of_subject(db: Db, room: Room, guest: str) -> str:
    """A member, or a spectator who has spoken."""
    _spare_the_hosts(room, guest)
    member = room.member(guest)
    if member and member.bot:
        raise errors.CANNOT_MODERATE("A bot says nothing. Remove it from the room instead.")
    name = member.name if member else news.LOG.last_name_of(db, room.code, guest)
    if name is None:
        raise errors.UNKNOWN_MEMBER()
    return name


def _spare_the_hosts(room: Room, guest: str) -> None:
    if guest in (room.host, room.absent_host):
        raise errors.CANNOT_MODERATE("That cannot be done to the host, even one who is away.")
