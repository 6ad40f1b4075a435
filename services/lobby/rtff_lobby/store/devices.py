"""Where a guest is signed in. Whatever signs a device in or out first locks the guest's row."""

from datetime import datetime
from typing import Any

from rtff_lobby.store import guests
from rtff_shared import revocations
from rtff_shared.database import Db
from rtff_shared.messages.identity import Revocation
from rtff_shared.tokens import Caller

EARLIER = "earlier"
"""Stands for the tokens of release 0.1.0, which name no device."""
UNKNOWN_LABEL = "Unknown device"
MOST_DEVICES = 50

_NOTE_TOKEN = """
    INSERT INTO devices (guest, id, label, expires_at) VALUES (%s, %s, %s, %s)
    ON CONFLICT (guest, id) DO UPDATE
    SET label = excluded.label, expires_at = excluded.expires_at, seen_at = now()
"""
_LIST_IF_UNLISTED = """
    INSERT INTO devices (guest, id, label, expires_at) SELECT id, %s, %s, expires_at FROM guests WHERE id = %s
    ON CONFLICT DO NOTHING
"""
_OF_GUEST = "SELECT * FROM devices WHERE guest = %s AND expires_at > now() ORDER BY seen_at DESC, id"


def require(db: Db, caller: Caller) -> None:
    """The caller's device has a row, and cannot be signed out until the transaction ends."""
    guests.lock(db, caller.id)
    revocations.require_standing(db, caller)
    db.execute(_LIST_IF_UNLISTED, (caller.device, UNKNOWN_LABEL, caller.id))


def note_token(db: Db, guest: str, device: str, label: str, expires_at: datetime) -> None:
    db.execute(_NOTE_TOKEN, (guest, device, label, expires_at))


def of_guest(db: Db, guest: str) -> list[Any]:
    """The latest seen comes first."""
    return db.execute(_OF_GUEST, (guest,)).fetchall()


def make_room_for_one(db: Db, guest: str) -> None:
    for device in of_guest(db, guest)[MOST_DEVICES - 1 :]:
        sign_out(db, guest, device.id)


def sign_out(db: Db, guest: str, device: str, asked_by: str = "") -> bool:
    """False if there is no such device."""
    if not db.execute("DELETE FROM devices WHERE guest = %s AND id = %s", (guest, device)).rowcount:
        return False
    earlier = Revocation(guest, spared=asked_by, issued_before=1)
    _revoke(db, earlier if device == EARLIER else Revocation(guest, device))
    return True


def sign_out_all(db: Db, guest: str, spared: str = "") -> None:
    db.execute("DELETE FROM devices WHERE guest = %s AND id <> %s", (guest, spared))
    _revoke(db, Revocation(guest, spared=spared))


def _revoke(db: Db, revocation: Revocation) -> None:
    # A transfer's code may have been asked for on the lost phone.
    guests.withdraw_transfer(db, revocation.subject)
    revocations.revoke(db, revocation)
