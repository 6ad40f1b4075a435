"""Guests: a nickname and a signed token, with no account."""

from datetime import timedelta

from flask_smorest import Blueprint

from rtff_lobby import codes, links, view
from rtff_lobby.identity import sessions
from rtff_lobby.schemas import bodies, replies
from rtff_lobby.store import devices, guests, rooms
from rtff_shared.clock import iso
from rtff_shared.http.auth import ANYBODY, GUESTS, allow, get_caller
from rtff_shared.http.codes import normalise_code, refuse_if_guessing
from rtff_shared.http.context import client_address, get_db, public_origin
from rtff_shared.http.documentation import Page, raises
from rtff_shared.http.limits import Limit
from rtff_shared.http.secrecy import holds_secret
from rtff_shared.http.writes import transactional
from rtff_shared.problems import RATE_LIMITED, UNKNOWN_CODE

# Roomy, since a mobile network can put a whole stand behind one address.
NEW_GUESTS = Limit("new guests from this address", burst=2000, per_minute=600)
TRANSFER_LIFETIME = timedelta(minutes=5)
ROOMS_A_PAGE = 20

blp = Blueprint("Guests", __name__)


@blp.post("/v1/guests")
@allow(ANYBODY)
@raises(RATE_LIMITED)
@blp.arguments(bodies.NameBody, as_kwargs=True)
@transactional
@blp.response(201)
def create_guest(name: str) -> replies.GuestSession:
    """Become a guest. The `id` is the manager's id everywhere."""
    NEW_GUESTS.spend(client_address())
    return sessions.start(codes.new_manager_id(), name)


@blp.get("/v1/guests/me")
@allow(GUESTS)
@blp.response(200)
def read_guest() -> replies.Guest:
    """Read who this token belongs to."""
    return {"id": get_caller().id, "name": guests.name_of(get_db(), get_caller().id)}


@blp.patch("/v1/guests/me")
@allow(GUESTS)
@blp.arguments(bodies.NameBody, as_kwargs=True)
@transactional
@blp.response(200)
def rename_guest(name: str) -> replies.Guest:
    """Change the name that you take into new rooms."""
    guest = get_caller().id
    db = get_db()
    guests.rename(db, guest, name)
    return {"id": guest, "name": guests.name_of(db, guest)}


@blp.post("/v1/guests/me/tokens")
@allow(GUESTS)
@transactional
@blp.response(201)
def renew_token() -> replies.GuestSession:
    """Get a fresh token. The old one works until it expires."""
    db, caller = get_db(), get_caller()
    devices.require(db, caller)
    return sessions.start(caller.id, guests.name_of(db, caller.id), caller.device)


@blp.post("/v1/guests/me/transfers")
@allow(GUESTS)
@blp.arguments(bodies.TransferOfferBody, as_kwargs=True)
@transactional
@blp.response(201)
def offer_transfer(room: str = "") -> replies.SeatTransfer:
    """Get a code that takes your seats to another device. It works once, for five minutes."""
    guest = get_caller().id
    db = get_db()
    devices.require(db, get_caller())
    holds_secret()
    code = codes.new_code(codes.TRANSFER_CODE_LENGTH)
    expires_at = guests.offer_transfer(db, guest, code, TRANSFER_LIFETIME, normalise_code(room) or None)
    url = links.transfer_url(public_origin(), code)
    return {"code": code, "expires_at": iso(expires_at), "url": url, "qr": links.qr_data_url(url)}


@blp.post("/v1/guests/transfers")
@allow(ANYBODY)
@raises(UNKNOWN_CODE, RATE_LIMITED)
@blp.arguments(bodies.TransferBody, as_kwargs=True)
@transactional
@blp.response(201)
def take_transfer(code: str) -> replies.GuestSession:
    """Trade a transfer's code for a token of the same guest."""
    refuse_if_guessing()
    taken = guests.take_transfer(get_db(), normalise_code(code))
    if taken is None:
        raise UNKNOWN_CODE("This code is wrong, used or out of date. Get a new one on the other device.")
    guest, room = taken
    session = sessions.on_new_device(guest)
    return {**session, "room": room} if room else session


@blp.get("/v1/guests/me/games")
@allow(GUESTS)
@blp.arguments(bodies.RoomPageQuery, location="query", as_kwargs=True)
@blp.response(200)
def list_my_games(cursor: str = "") -> Page[replies.MyRoom]:
    """List the rooms that you are in, newest first."""
    found = rooms.of_guest(get_db(), get_caller().id, int(cursor) if cursor else None, ROOMS_A_PAGE + 1)
    page = found[:ROOMS_A_PAGE]
    items = [view.listed(room, get_caller().id) for room in page]
    return Page(items, str(page[-1].number) if len(found) > len(page) else None)
