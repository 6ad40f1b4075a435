"""The secret in a guest's calendar link. It is stored as it is, so that the app can show the link again."""

import secrets

from rtff_shared.database import Db

_RENEW = """
    INSERT INTO reminder_settings (guest, calendar_key) VALUES (%s, %s)
    ON CONFLICT (guest) DO UPDATE SET calendar_key = excluded.calendar_key
"""


def renew_key(db: Db, guest: str) -> None:
    db.execute(_RENEW, (guest, secrets.token_hex(20)))


def withdraw_key(db: Db, guest: str) -> None:
    db.execute("UPDATE reminder_settings SET calendar_key = NULL WHERE guest = %s", (guest,))


def key_of(db: Db, guest: str) -> str | None:
    row = db.execute("SELECT calendar_key FROM reminder_settings WHERE guest = %s", (guest,)).fetchone()
    return row and row.calendar_key


def guest_with_key(db: Db, key: str) -> str | None:
    row = db.execute("SELECT guest FROM reminder_settings WHERE calendar_key = %s", (key,)).fetchone()
    return row and str(row.guest)
