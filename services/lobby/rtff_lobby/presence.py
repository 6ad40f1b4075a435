"""Somebody who is here stands in for a host who is not, until the host is seen again."""

from collections.abc import Sequence

from rtff_lobby import own_matches, seating
from rtff_lobby.store import rooms, sightings
from rtff_shared import attendance
from rtff_shared.attendance import Sighting
from rtff_shared.database import Db
from rtff_shared.runtime import Runtime


def attend(db: Db, code: str, guest: str) -> None:
    """This guest is in this room now. It seldom writes, and what it does the same request then sees."""
    if not sightings.changes_anything(db, code, guest):
        return
    with db.transaction():
        room = rooms.lock(db, code)
        member = room.member(guest)
        if member is None or not sightings.changes_anything(db, code, guest):
            return
        if guest == room.host:
            sightings.note_host(db, code)
            return
        if guest == room.absent_host:
            seating.make_host(db, room, member, "is the host again")
        else:
            rooms.update(db, code, absent_host=room.absent_host or room.host)
            seating.make_host(db, room, member, "stands in for the host, who is away")
        own_matches.report(db, code)


def take_sightings(runtime: Runtime, seen: Sequence[Sighting]) -> None:
    with runtime.database.connection() as db:
        for code, guest in sightings.note(db, seen):
            attend(db, code, guest)


def hear_other_services(runtime: Runtime) -> None:
    """A worker's task: a host who only follows a draft or a game is not away."""
    runtime.broker.listen(
        [attendance.TOPIC],
        lambda _, body: take_sightings(runtime, attendance.decode_sightings(body)),
        lambda: None,
        runtime.stopping.is_set,
    )
