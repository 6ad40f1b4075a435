"""Who is in a room: joining, names, leaving and the host. The caller holds the room's lock."""

from rtff_lobby import errors, names
from rtff_lobby.codes import new_manager_id
from rtff_lobby.model import Member, Room
from rtff_lobby.store import matches, members, news, rooms, sightings
from rtff_shared import outbox
from rtff_shared.database import Db
from rtff_shared.messages.games import HostChanged
from rtff_shared.messages.presence import ManagersLeft


def join(db: Db, room: Room, guest: str, name: str) -> None:
    """Somebody who has a seat keeps it, and its name, even after the start."""
    if refusal := room.why_not_join(guest):
        raise refusal
    member = room.member(guest)
    if member is None:
        require_distinct(room, guest, name)
        members.seat(db, room.code, guest, name)
        news.announce(db, room.code, "joined", f"{name} has joined.", member=guest, name=name)
    elif not member.present:
        members.set_present(db, room.code, guest, True)
        news.announce(db, room.code, "joined", f"{member.name} is back.", member=guest, name=member.name)
        _report_leavers(db, room.code)
        if room.host is None and room.round is None:
            make_host(db, room, member)


def add_bots(db: Db, room: Room, count: int) -> None:
    room.require_open()
    if refusal := room.why_not_seat(count):
        raise refusal
    taken = list(room.names.values())
    for _ in range(count):
        bot, name = new_manager_id(), names.bot_name(taken)
        taken.append(name)
        members.seat(db, room.code, bot, name, bot=True)
        news.announce(db, room.code, "joined", f"{name}, a bot, has joined.", member=bot, name=name)


def rename(db: Db, room: Room, guest: str, name: str) -> None:
    room.require_open()
    room.require_voice(guest)
    require_distinct(room, guest, name)
    if (before := room.names[guest]) != name:
        members.rename(db, room.code, guest, name)
        news.announce(db, room.code, "renamed", f"{before} is now {name}.", member=guest, name=name)


def leave(db: Db, room: Room, manager: str) -> None:
    name = room.names[manager]
    _vacate(db, room, manager)
    news.announce(db, room.code, "left", f"{name} has left.", member=manager, name=name)
    _report_leavers(db, room.code)
    if manager == room.absent_host:
        rooms.update(db, room.code, absent_host=None)
    if manager == room.host:
        _pass_on_the_host(db, room)


def show_out(db: Db, room: Room, guest: str, name: str) -> None:
    _vacate(db, room, guest)
    news.announce(db, room.code, "removed", f"{name} was removed.", member=guest, name=name)


def make_host(db: Db, room: Room, member: Member, words: str = "is now the host") -> None:
    """A stand-in who passes the role on passes it as a loan."""
    rooms.update(db, room.code, host=member.id)
    if member.id == room.absent_host:
        rooms.update(db, room.code, absent_host=None)
    sightings.note_host(db, room.code)
    text = f"{member.name} {words}."
    told = news.announce(db, room.code, "host_changed", text, member=member.id, name=member.name)
    if room.status == "playing":
        outbox.send(db, HostChanged(room.code, member.id, version=told["seq"]))


def _report_leavers(db: Db, code: str) -> None:
    """Their clocks are short. That of somebody removed is not, or a host could hurry a rival."""
    room = rooms.read(db, code)
    if room.status == "playing":
        left = tuple(each.id for each in room.members if not each.present and each.id not in room.removed)
        outbox.send(db, ManagersLeft(code, left, room.seq), to=["draft"] if room.is_on_real_match else ())


def _vacate(db: Db, room: Room, manager: str) -> None:
    if room.status == "open":
        members.unseat(db, room.code, manager)
    else:
        members.set_present(db, room.code, manager, False)


def _pass_on_the_host(db: Db, room: Room) -> None:
    """To whoever has been here longest. A room that empties before it starts is closed."""
    others = [each for each in room.people if each.id != room.host]
    if heir := min(others, key=lambda each: each.id == room.absent_host, default=None):
        make_host(db, room, heir)
    elif room.status == "open":
        rooms.update(db, room.code, host=None, status="closed")
        matches.release(db, room.code)
    else:
        rooms.update(db, room.code, host=None)


def require_distinct(room: Room, guest: str, name: str) -> None:
    others = [member.name for member in room.members if member.id != guest]
    if twin := names.look_alike(name, others):
        suggestion = names.numbered(name, others)
        raise errors.NAME_TAKEN(f"{twin} is already here. How about {suggestion}?", suggestion=suggestion)
