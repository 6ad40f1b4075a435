"""What reminders hold of a guest. Their own rows go with the guest's."""

from psycopg.types.json import Jsonb

from rtff_shared.database import Db
from rtff_shared.personal_data import PersonalData, former_name, rows, without_name

_SETTINGS = """
    SELECT kinds_off, tv_seconds, tv_room, calendar_key IS NOT NULL AS has_calendar_link
    FROM reminder_settings WHERE guest = %(guest)s
"""
_PHONES = "SELECT device, service, renewed_at FROM push_subscriptions WHERE guest = %(guest)s"
_NOTIFICATIONS = """
    SELECT device, kind, room, queued_at FROM reminders JOIN push_subscriptions ON id = subscription
    WHERE guest = %(guest)s ORDER BY queued_at
"""
_UNSENT_THAT_NAME_THEM = """
    SELECT subscription, key, payload, name,
           ARRAY(SELECT other.name FROM members AS other WHERE other.room = reminders.room) AS names
    FROM reminders JOIN members USING (room)
    WHERE members.id = %s AND due_at IS NOT NULL AND position(name IN payload ->> 'body') > 0
    FOR UPDATE OF reminders
"""
_REWORD = "UPDATE reminders SET payload = %s WHERE subscription = %s AND key = %s"


def _export(db: Db, guest: str) -> object:
    """Without the keys and links, with which a reader could notify the phones or follow the feed."""
    return {
        "settings": rows(db, _SETTINGS, guest),
        "push_subscriptions": rows(db, _PHONES, guest),
        "notifications": rows(db, _NOTIFICATIONS, guest),
    }


def _forget(db: Db, guest: str) -> None:
    for row in db.execute(_UNSENT_THAT_NAME_THEM, (guest,)).fetchall():
        body = without_name(row.payload["body"], row.name, former_name(guest), row.names)
        db.execute(_REWORD, (Jsonb(row.payload | {"body": body}), row.subscription, row.key))


REMINDERS = PersonalData("reminders", _export, _forget)
