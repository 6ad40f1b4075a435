"""Who is scoring: check-ins, spectators' offers and the host's choices. The caller holds the match's lock."""

from rtff_feed_ingest.own_matches import store
from rtff_feed_ingest.own_matches.errors import TOO_MANY_SCORERS
from rtff_feed_ingest.own_matches.model import AWAY_AFTER_SECONDS, Attendance, OwnMatch
from rtff_shared.database import Db
from rtff_shared.problems import NOT_A_MEMBER

MOST_SPECTATORS = 30


def check_in(db: Db, own: OwnMatch, guest: str, now: float) -> None:
    attendance = _attendance(own, guest)
    was_away = attendance.away
    attendance.seen_at, attendance.away = now, False
    store.write_attendance(db, own, attendance)
    if was_away:
        store.write(db, own)


def mark_silent_as_away(db: Db, own: OwnMatch, now: float) -> bool:
    """True if anybody has just become so."""
    here = [each for each in own.state.attendance.values() if not each.away]
    silent = [each for each in here if (each.seen_at or 0) < now - AWAY_AFTER_SECONDS]
    for attendance in silent:
        attendance.away = True
        store.write_attendance(db, own, attendance)
    return bool(silent)


def offer(db: Db, own: OwnMatch, guest: str, room: str, name: str) -> None:
    """The room's code lets a spectator watch, and so lets them offer. Only the host lets them write."""
    if all(each.room != room for each in own.state.rooms):
        raise NOT_A_MEMBER("That is not the code of this match's room.")
    others = sum(each.room is not None and each.guest != guest for each in own.state.attendance.values())
    if others >= MOST_SPECTATORS:
        raise TOO_MANY_SCORERS(f"{MOST_SPECTATORS} spectators have already offered.")
    attendance = own.state.attendance.get(guest) or Attendance(guest)
    attendance.name, attendance.room = name, room
    store.write_attendance(db, own, attendance)
    store.write(db, own)


def change(db: Db, own: OwnMatch, guest: str, on_duty: bool | None, admitted: bool | None) -> None:
    attendance = _attendance(own, guest)
    attendance.on_duty = attendance.on_duty if on_duty is None else on_duty
    attendance.admitted = attendance.admitted if admitted is None else admitted
    store.write_attendance(db, own, attendance)
    store.write(db, own)


def _attendance(own: OwnMatch, guest: str) -> Attendance:
    return own.state.attendance.get(guest) or Attendance(guest)
