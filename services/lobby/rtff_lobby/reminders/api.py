"""A guest's notifications and calendar feed."""

from typing import Any
from urllib.parse import urlsplit

from flask import Response
from flask_smorest import Blueprint

from rtff_lobby.reminders import (
    calendar_feed,
    calendar_links,
    occasions,
    push_services,
    schemas,
    subscriptions,
    vapid,
)
from rtff_lobby.reminders.kinds import KINDS
from rtff_lobby.reminders.schemas import ReminderSettings
from rtff_lobby.store import devices, guests
from rtff_shared.http.auth import ANYBODY, GUESTS, allow, get_caller
from rtff_shared.http.codes import normalise_code
from rtff_shared.http.context import get_db, public_origin
from rtff_shared.http.documentation import raises
from rtff_shared.http.limits import Limit
from rtff_shared.http.secrecy import holds_secret
from rtff_shared.http.writes import transactional
from rtff_shared.problems import NOT_FOUND, RATE_LIMITED, ErrorCode

UNKNOWN_PUSH_SERVICE = ErrorCode(
    "unknown_push_service", 422, "This server does not send to that push service"
)
SUBSCRIPTIONS = Limit("subscriptions", burst=30, per_minute=6)
CALENDAR_READS = Limit("reads of this calendar", burst=60, per_minute=6)
_REMINDERS = "/v1/guests/me/reminders"
_FEED = "/v1/guests/calendar.ics"

blp = Blueprint("Reminders", __name__)


@blp.get(_REMINDERS)
@allow(GUESTS)
@blp.response(200)
def read_reminders() -> ReminderSettings:
    """Read what you are notified of, and your calendar's link."""
    return _settings()


@blp.patch(_REMINDERS)
@allow(GUESTS)
@blp.arguments(schemas.ReminderChanges)
@transactional
@blp.response(200)
def change_reminders(body: dict[str, Any]) -> ReminderSettings:
    """Switch kinds of notification off or on, or say how late your TV picture is."""
    guest = _known_guest()
    if "off" in body:
        subscriptions.switch_off(get_db(), guest, body["off"])
    if delay := body.get("tv_delay"):
        subscriptions.set_tv_delay(get_db(), guest, normalise_code(delay["room"]), delay["seconds"])
    return _settings()


@blp.put(f"{_REMINDERS}/subscription")
@allow(GUESTS)
@raises(UNKNOWN_PUSH_SERVICE, RATE_LIMITED)
@blp.arguments(schemas.PushSubscriptionBody, as_kwargs=True)
@transactional
@blp.response(200)
def subscribe_to_push(endpoint: str, keys: dict[str, str], **_: object) -> ReminderSettings:
    """Have this device notified, by Web Push. It replaces the device's earlier subscription."""
    if (origin := push_services.known_origin_of(endpoint)) is None:
        known = ", ".join(push_services.known_origins()) or "none"
        raise UNKNOWN_PUSH_SERVICE(f"This server does not send to that push service. It knows: {known}.")
    db, caller = get_db(), get_caller()
    SUBSCRIPTIONS.spend(caller.id)
    devices.require(db, caller)
    site = urlsplit(public_origin()).hostname or "localhost"
    subscriptions.save(db, caller, endpoint, push_services.service_of(origin), keys, site)
    occasions.subscribed(db, caller.id)
    return _settings()


@blp.delete(f"{_REMINDERS}/subscription")
@allow(GUESTS)
@transactional
@blp.response(200)
def unsubscribe_from_push() -> ReminderSettings:
    """Stop notifying this device."""
    subscriptions.drop_of_device(get_db(), get_caller())
    return _settings()


@blp.post(f"{_REMINDERS}/calendar")
@allow(GUESTS)
@transactional
@blp.response(201)
def renew_calendar_link() -> ReminderSettings:
    """Get a private link to your calendar feed. Any earlier link stops working."""
    calendar_links.renew_key(get_db(), _known_guest())
    return _settings()


@blp.delete(f"{_REMINDERS}/calendar")
@allow(GUESTS)
@transactional
@blp.response(200)
def withdraw_calendar_link() -> ReminderSettings:
    """Make your calendar's link stop working."""
    calendar_links.withdraw_key(get_db(), get_caller().id)
    return _settings()


@blp.get(_FEED)
@allow(ANYBODY)
@raises(NOT_FOUND, RATE_LIMITED)
@blp.arguments(schemas.CalendarQuery, location="query", as_kwargs=True)
@blp.response(200, {}, content_type="text/calendar")
def read_calendar(key: str) -> Response:
    """Get a guest's club rounds and rooms as an iCalendar feed.

    The key is in the query, which no log records.
    """
    db = get_db()
    if (guest := calendar_links.guest_with_key(db, key.strip().removesuffix("."))) is None:
        raise NOT_FOUND("This calendar's link is wrong, or has been renewed. The app has the present one.")
    CALENDAR_READS.spend(guest)
    return Response(
        calendar_feed.render(db, guest, public_origin()), content_type="text/calendar; charset=utf-8"
    )


def _known_guest() -> str:
    guests.name_of(get_db(), get_caller().id)  # Refuses a guest who has been forgotten.
    return get_caller().id


def _settings() -> ReminderSettings:
    holds_secret()
    db, caller = get_db(), get_caller()
    off, subscribed = subscriptions.kinds_off(db, caller.id), subscriptions.devices_of(db, caller.id)
    key = calendar_links.key_of(db, caller.id)
    return {
        "push_key": vapid.public_text(vapid.read_key(db)) if push_services.known_origins() else None,
        "subscribed": caller.device in subscribed,
        "devices": len(subscribed),
        "kinds": [{"id": name, "title": kind.title, "on": name not in off} for name, kind in KINDS.items()],
        "calendar_url": key and f"{public_origin()}{_FEED}?key={key}",
    }
