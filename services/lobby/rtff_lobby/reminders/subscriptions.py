"""The phones that a guest wants notified, and what of."""

import hashlib
from collections.abc import Sequence

from rtff_lobby.reminders import queue
from rtff_lobby.reminders.kinds import KindName
from rtff_shared.database import Db
from rtff_shared.tokens import Caller

MOST_A_GUEST = 10

# What waited for a browser's last owner must not reach its next.
_DROP_REPLACED = """
    DELETE FROM push_subscriptions
    WHERE (id = %(id)s AND guest <> %(guest)s) OR (id <> %(id)s AND guest = %(guest)s AND device = %(device)s)
"""
_SAVE = """
    INSERT INTO push_subscriptions (id, guest, device, endpoint, service, p256dh, auth, site)
    VALUES (%(id)s, %(guest)s, %(device)s, %(endpoint)s, %(service)s, %(p256dh)s, %(auth)s, %(site)s)
    ON CONFLICT (id) DO UPDATE SET (guest, device, p256dh, auth, site, renewed_at)
        = (excluded.guest, excluded.device, excluded.p256dh, excluded.auth, excluded.site, now())
"""
_DROP_SURPLUS = """
    DELETE FROM push_subscriptions WHERE id IN (
        SELECT id FROM push_subscriptions WHERE guest = %(guest)s ORDER BY renewed_at DESC OFFSET %(most)s)
"""
_SWITCH_OFF = """
    INSERT INTO reminder_settings (guest, kinds_off) VALUES (%s, %s)
    ON CONFLICT (guest) DO UPDATE SET kinds_off = excluded.kinds_off
"""
_SET_TV_DELAY = """
    INSERT INTO reminder_settings (guest, tv_seconds, tv_room, tv_set_at) VALUES (%s, %s, %s, now())
    ON CONFLICT (guest) DO UPDATE
    SET (tv_seconds, tv_room, tv_set_at) = (excluded.tv_seconds, excluded.tv_room, excluded.tv_set_at)
"""


def save(db: Db, caller: Caller, endpoint: str, service: str, keys: dict[str, str], site: str) -> None:
    """A device has one, and past the limit a guest's least recently renewed makes way."""
    subscription = hashlib.sha256(endpoint.encode()).hexdigest()[:32]
    terms = {"id": subscription, "guest": caller.id, "device": caller.device, "most": MOST_A_GUEST}
    db.execute(_DROP_REPLACED, terms)
    db.execute(_SAVE, {**terms, **keys, "endpoint": endpoint, "service": service, "site": site})
    db.execute(_DROP_SURPLUS, terms)


def drop(db: Db, subscription: str) -> None:
    db.execute("DELETE FROM push_subscriptions WHERE id = %s", (subscription,))


def drop_of_device(db: Db, caller: Caller) -> None:
    db.execute("DELETE FROM push_subscriptions WHERE guest = %s AND device = %s", (caller.id, caller.device))


def devices_of(db: Db, guest: str) -> list[str]:
    return [
        row.device for row in db.execute("SELECT device FROM push_subscriptions WHERE guest = %s", (guest,))
    ]


def among(db: Db, guests: Sequence[str]) -> list[str]:
    """Those who have a phone to notify."""
    found = db.execute("SELECT DISTINCT guest FROM push_subscriptions WHERE guest = ANY(%s)", (list(guests),))
    return [row.guest for row in found]


def kinds_off(db: Db, guest: str) -> list[KindName]:
    row = db.execute("SELECT kinds_off FROM reminder_settings WHERE guest = %s", (guest,)).fetchone()
    return row.kinds_off if row else []


def switch_off(db: Db, guest: str, kinds: Sequence[KindName]) -> None:
    """All the others are switched on."""
    db.execute(_SWITCH_OFF, (guest, sorted(set(kinds))))
    queue.withdraw_kinds(db, guest, kinds)


def set_tv_delay(db: Db, guest: str, room: str, seconds: int) -> None:
    db.execute(_SET_TV_DELAY, (guest, seconds, room))
    queue.hold_spoilers(db, guest, seconds)
