"""Gives a guest a token on the device that is asking."""

import secrets

from flask import request

from rtff_lobby.schemas.replies import GuestSession
from rtff_lobby.store import devices, guests
from rtff_shared.clock import iso
from rtff_shared.http.context import get_db, get_settings
from rtff_shared.http.limits import Limit
from rtff_shared.http.secrecy import holds_secret
from rtff_shared.tokens import Caller, issue_token

SIGN_INS = Limit("new devices", burst=20, per_minute=1)
# In each, the first match counts: most browsers also claim to be those that follow them.
_BROWSERS = {
    "Edg": "Edge",
    "SamsungBrowser": "Samsung Internet",
    "OPR": "Opera",
    "Firefox": "Firefox",
    "FxiOS": "Firefox",
    "CriOS": "Chrome",
    "Chrome": "Chrome",
    "Safari": "Safari",
}
_SYSTEMS = {
    "iPhone": "iPhone",
    "iPad": "iPad",
    "Android": "Android",
    "CrOS": "Chromebook",
    "Windows": "Windows",
    "Macintosh": "Mac",
    "Linux": "Linux",
}


def on_new_device(guest: str) -> GuestSession:
    db = get_db()
    name = guests.lock(db, guest)
    SIGN_INS.spend(guest)
    devices.make_room_for_one(db, guest)
    return start(guest, name)


def start(guest: str, name: str, device: str = "") -> GuestSession:
    """Without a device, on a new one."""
    db, device = get_db(), device or secrets.token_hex(6)
    token, expires_at = issue_token(get_settings(), Caller("guest", id=guest, device=device))
    guests.note_token(db, guest, name, expires_at)
    devices.note_token(db, guest, device, label_of(request.user_agent.string), expires_at)
    holds_secret(guest)
    return {"id": guest, "name": name, "token": token, "expires_at": iso(expires_at)}


def label_of(user_agent: str) -> str:
    """Enough to tell one's own devices apart. The header itself is not kept."""
    found = (
        next((name for mark, name in known.items() if mark in user_agent), None)
        for known in (_BROWSERS, _SYSTEMS)
    )
    return " on ".join(filter(None, found)) or devices.UNKNOWN_LABEL
