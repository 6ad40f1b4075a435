"""Notifications wait here from the transaction that causes them until a sender takes them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from psycopg.types.json import Jsonb

from rtff_lobby.reminders.kinds import KINDS, SPOILERS, KindName
from rtff_shared.clock import now
from rtff_shared.database import Db, wake

SEND_TIMER = "push"
# A delay holds its own room for good, and for an evening every other: they may be on the same match.
_TV_DELAY_SPREADS_FOR = timedelta(hours=6)
_ROWS_A_SWEEP = 10_000

# The lock keeps a subscription that is being dropped from failing the caller's whole transaction.
_ADD = """
    INSERT INTO reminders (subscription, key, kind, room, service, expires_at, payload, due_at)
    SELECT phone.id, told.key, told.kind, told.room, phone.service, told.expires_at, told.payload,
           now() + make_interval(secs => CASE
               WHEN told.kind = ANY(%(spoilers)s) AND (tv_room = told.room OR tv_set_at > now() - %(spread)s)
               THEN tv_seconds ELSE 0 END)
    FROM jsonb_to_recordset(%(told)s)
        AS told (guest text, key text, kind text, room text, expires_at timestamptz, payload jsonb)
    JOIN push_subscriptions AS phone USING (guest) LEFT JOIN reminder_settings USING (guest)
    WHERE told.kind <> ALL(coalesce(kinds_off, '{}')) AND told.expires_at > now()
      AND NOT EXISTS (SELECT FROM members WHERE room = told.room AND id = told.guest AND NOT present)
    FOR KEY SHARE OF phone SKIP LOCKED
    ON CONFLICT DO NOTHING
"""
# Whatever goes stale first goes first, so a pick does not queue behind a whole Saturday's results.
_TAKE = """
    WITH taken AS MATERIALIZED (
        SELECT due.* FROM unnest(%s::text[], %s::integer[]) AS lane (name, free), LATERAL (
            SELECT subscription, key, payload FROM reminders
            WHERE service = lane.name AND due_at <= now() AND expires_at > now()
            ORDER BY expires_at LIMIT lane.free FOR UPDATE SKIP LOCKED) AS due
    )
    UPDATE reminders SET due_at = NULL, payload = NULL FROM taken, push_subscriptions AS phone
    WHERE (reminders.subscription, reminders.key) = (taken.subscription, taken.key)
      AND phone.id = taken.subscription
    RETURNING taken.subscription, taken.key, taken.payload, kind, expires_at,
              reminders.service, endpoint, p256dh, auth, site
"""
_PUT_BACK = """
    UPDATE reminders SET due_at = now() + make_interval(secs => %s), payload = %s
    WHERE subscription = %s AND key = %s
"""
_UNSENT_OF_GUEST = """
    due_at IS NOT NULL AND kind = ANY(%(kinds)s)
    AND subscription IN (SELECT id FROM push_subscriptions WHERE guest = %(guest)s)
"""
_SWEEP = """
    DELETE FROM reminders WHERE ctid = ANY(ARRAY(
        SELECT ctid FROM reminders
        WHERE expires_at < now() AND (due_at IS NOT NULL OR expires_at < now() - interval '2 days')
        LIMIT %s FOR UPDATE SKIP LOCKED))
"""
_OVERDUE = """
    SELECT coalesce(extract(epoch FROM now() - min(due_at)), 0)::float AS seconds FROM reminders
    WHERE due_at < now() AND expires_at > now()
"""


@dataclass(frozen=True)
class Reminder:
    guest: str
    kind: KindName
    about: str
    """A phone is told once of each kind about the same thing."""
    title: str
    body: str
    path: str
    """The page that a tap opens. A later notification for the same page takes this one's place."""
    room: str | None = None
    """Whoever has left it is not told."""
    expires_at: datetime | None = None
    """By default, its kind's lifetime from now."""


class Push(NamedTuple):
    """A reminder that a sender has taken, and the phone that it is for."""

    subscription: str
    key: str
    payload: dict[str, Any]
    kind: KindName
    expires_at: datetime
    service: str
    endpoint: str
    p256dh: str
    auth: str
    site: str


def add(db: Db, reminders: Iterable[Reminder]) -> None:
    """For each phone of each guest who has not switched the kind off."""
    if told := [_row(each) for each in reminders]:
        terms = {"told": Jsonb(told), "spoilers": SPOILERS, "spread": _TV_DELAY_SPREADS_FOR}
        if db.execute(_ADD, terms).rowcount:
            wake(db, SEND_TIMER)


def _row(reminder: Reminder) -> dict[str, Any]:
    kind = reminder.kind
    return {
        "guest": reminder.guest,
        "key": f"{kind}/{reminder.about}",
        "kind": kind,
        "room": reminder.room,
        "expires_at": reminder.expires_at or now() + KINDS[kind].lifetime,
        "payload": {"kind": kind, "title": reminder.title, "body": reminder.body, "path": reminder.path},
    }


def withdraw(db: Db, room: str, kind: KindName, up_to: str | None = None) -> None:
    """Those that are still unsent; with `up_to`, only if their `about` sorts no later."""
    db.execute(
        "DELETE FROM reminders"
        " WHERE room = %s AND kind = %s AND due_at IS NOT NULL AND key <= coalesce(%s, key)",
        (room, kind, up_to and f"{kind}/{up_to}"),
    )


def withdraw_kinds(db: Db, guest: str, kinds: Sequence[KindName]) -> None:
    db.execute(f"DELETE FROM reminders WHERE {_UNSENT_OF_GUEST}", {"guest": guest, "kinds": list(kinds)})


def hold_spoilers(db: Db, guest: str, seconds: int) -> None:
    db.execute(
        f"UPDATE reminders SET due_at = queued_at + make_interval(secs => %(seconds)s)"
        f" WHERE {_UNSENT_OF_GUEST}",
        {"guest": guest, "kinds": SPOILERS, "seconds": seconds},
    )


def take(db: Db, free: Mapping[str, int]) -> list[Push]:
    """Up to so many for each push service. They count as sent: a crash may lose one, but repeats none."""
    return [Push(*row) for row in db.execute(_TAKE, (list(free), list(free.values())))]


def put_back(db: Db, push: Push, seconds: float) -> None:
    """Only for one that its push service has certainly not accepted."""
    db.execute(_PUT_BACK, (seconds, Jsonb(push.payload), push.subscription, push.key))


def sweep(db: Db) -> bool:
    """True if there is more to forget."""
    return db.execute(_SWEEP, (_ROWS_A_SWEEP,)).rowcount == _ROWS_A_SWEEP


def figures(db: Db) -> dict[str, float]:
    return {"push_lag_seconds": db.execute(_OVERDUE).fetchall()[0].seconds}
