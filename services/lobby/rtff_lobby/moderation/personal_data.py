"""What mutes and reports hold of a guest. Most of it goes with the guest's own row."""

from rtff_shared.database import Db
from rtff_shared.personal_data import PersonalData, rows

_EXPORTED = {
    "muted_by_you": "SELECT muted AS guest FROM mutes WHERE guest = %(guest)s",
    "muted_in_rooms": "SELECT room FROM room_mutes WHERE guest = %(guest)s",
    "reports_by_you": "SELECT place, code, seq, reason, reported_at FROM reports WHERE reporter = %(guest)s",
    # Without the reporter or the reason, which could give them away.
    "reported_messages": "SELECT DISTINCT place, code, seq, name, text FROM reports WHERE author = %(guest)s",
}


def _export(db: Db, guest: str) -> dict[str, object]:
    return {name: rows(db, query, guest) for name, query in _EXPORTED.items()}


def _forget(db: Db, guest: str) -> None:
    db.execute("DELETE FROM room_mutes WHERE guest = %s", (guest,))


MODERATION = PersonalData("moderation", _export, _forget)
