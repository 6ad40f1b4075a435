"""Making a room, changing how it is set up, and making its rematch."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from rtff_lobby import errors
from rtff_lobby.model import DuelOptions, Match, Room, RoomKind, Setup
from rtff_lobby.store import matches, members, news, rooms
from rtff_shared.database import Db
from rtff_shared.problems import MALFORMED, Problem

_CHOICES = ("format", "pick_seconds", "legs", "best_of")


def hold_chosen_matches(db: Db, body: Mapping[str, Any]) -> list[Match]:
    return matches.hold(db, [body["match_id"]] if "match_id" in body else body.get("match_ids", ()))


def usual_setup(kind: RoomKind) -> Setup:
    return Setup(kind=kind, format="single" if kind == "rtff" else "knockout")


def changed_setup(setup: Setup, body: Mapping[str, Any]) -> Setup:
    duel_choices = {name: body[name] for name in DuelOptions.__struct_fields__ if name in body}
    if setup.kind == "rtff" and duel_choices:
        raise _malformed(next(iter(duel_choices)), "Is an option of Totally Football, not of RTFF.")
    if setup.kind != "rtff" and body.get("format") == "single":
        raise _malformed("format", "For one match of Totally Football, choose head_to_head with best_of 1.")
    if setup.kind != "rtff" and ("match_id" in body or "match_ids" in body):
        raise _malformed("match_id", "Totally Football is not played on a real match.")
    choices = {name: body.get(name, getattr(setup, name)) for name in _CHOICES}
    return Setup(kind=setup.kind, duel_options=replace(setup.duel_options, **duel_choices), **choices)


def create(db: Db, setup: Setup, chosen: Sequence[Match], host: str, name: str) -> str:
    if setup.kind == "rtff" and not chosen:
        raise _malformed("match_id", "An RTFF room needs a match.")
    code = rooms.create(db, setup, host)
    members.seat(db, code, host, name)
    _attach(db, code, setup, chosen)
    news.announce(db, code, "joined", f"{name} has opened the room.", member=host, name=name)
    return code


def change(db: Db, room: Room, setup: Setup, chosen: Sequence[Match]) -> None:
    room.require_open()
    if len(room.members) > setup.seats:
        raise errors.ROOM_FULL(f"That format has {setup.seats} seats, and {len(room.members)} are here.")
    rooms.change_setup(db, room.code, setup)
    if chosen:
        matches.detach_all(db, room.code)
        _attach(db, room.code, setup, chosen)
    text = f"The match is now {chosen[0].title}." if chosen else "The host has changed the options."
    news.announce(db, room.code, "options_changed", text)


def create_rematch(db: Db, room: Room, setup: Setup, chosen: Sequence[Match], host: str) -> str:
    """Everybody who is still in the room is seated, so that only the start is left to do."""
    name = room.names[host]
    code = create(db, setup, chosen, host, name)
    for member in room.members:
        if member.present and member.id != host:
            members.seat(db, code, member.id, member.name, bot=member.bot)
    rooms.update(db, room.code, rematch=code)
    news.announce(db, room.code, "rematch", f"{name} wants a rematch.", member=host, name=name, room=code)
    return code


def _attach(db: Db, code: str, setup: Setup, chosen: Sequence[Match]) -> None:
    if setup.format == "single" and len(chosen) > 1:
        raise _malformed("match_ids", "A single game has one match. Choose a competition's format.")
    matches.attach(db, code, chosen)


def _malformed(field: str, fault: str) -> Problem:
    return MALFORMED(f"{field}: {fault}", fields={field: fault})
