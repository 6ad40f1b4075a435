"""Guests: a nickname and a signed token, with no account."""

from datetime import timedelta

from rtff_lobby import codes, links, view
from rtff_lobby.schemas import bodies, replies
from rtff_lobby.store import guests, rooms
from rtff_shared.clock import iso
from rtff_shared.http.call import Call
from rtff_shared.http.dispatch import normalise_code
from rtff_shared.http.limits import Limit
from rtff_shared.http.routes import ANYBODY, GUESTS, Page, Routes
from rtff_shared.problems import RATE_LIMITED, UNKNOWN_CODE
from rtff_shared.tokens import Caller, issue_token

# Roomy, since a mobile network can put a whole stand behind one address.
NEW_GUESTS = Limit("new guests from this address", burst=2000, per_minute=600)
TRANSFER_LIFETIME = timedelta(minutes=5)
ROOMS_A_PAGE = 20

routes = Routes("Guests")


@routes.post("/v1/guests", ANYBODY, body=bodies.NameBody, status=201, errors=[RATE_LIMITED])
def create_guest(call: Call) -> replies.GuestSession:
    """Become a guest. The `id` is the manager's id everywhere."""
    call.spend(NEW_GUESTS, call.address)
    return _session(call, codes.new_manager_id(), call.body["name"])


@routes.get("/v1/guests/me", GUESTS)
def read_guest(call: Call) -> replies.Guest:
    """Read who this token belongs to."""
    return {"id": call.caller.id, "name": guests.name_of(call.db, call.caller.id)}


@routes.add("PATCH", "/v1/guests/me", GUESTS, body=bodies.NameBody)
def rename_guest(call: Call) -> replies.Guest:
    """Change the name that you take into new rooms."""
    guests.rename(call.db, call.caller.id, call.body["name"])
    return read_guest(call)


@routes.post("/v1/guests/me/tokens", GUESTS, status=201)
def renew_token(call: Call) -> replies.GuestSession:
    """Get a fresh token. The old one works until it expires."""
    return _session(call, call.caller.id, guests.name_of(call.db, call.caller.id))


@routes.post("/v1/guests/me/transfers", GUESTS, status=201)
def offer_transfer(call: Call) -> replies.SeatTransfer:
    """Get a code that takes your seats to another device. It works once, for five minutes."""
    guest = read_guest(call)
    code = codes.new_code(codes.TRANSFER_CODE_LENGTH)
    expires_at = guests.offer_transfer(call.db, guest["id"], code, TRANSFER_LIFETIME)
    url = links.transfer_url(call.origin, code)
    return {"code": code, "expires_at": iso(expires_at), "url": url, "qr": links.qr_data_url(url)}


@routes.post(
    "/v1/guests/transfers", ANYBODY, body=bodies.TransferBody, status=201, errors=[UNKNOWN_CODE, RATE_LIMITED]
)
def take_transfer(call: Call) -> replies.GuestSession:
    """Trade a transfer's code for a token of the same guest."""
    call.refuse_if_guessing()
    guest = guests.take_transfer(call.db, normalise_code(call.body["code"]))
    if guest is None:
        raise UNKNOWN_CODE("This code is wrong, used or out of date. Get a new one on the other device.")
    return _session(call, guest, guests.name_of(call.db, guest))


@routes.get("/v1/guests/me/games", GUESTS, query=bodies.RoomPageQuery)
def list_my_games(call: Call) -> Page[replies.MyRoom]:
    """List the rooms that you are in, newest first."""
    cursor = call.query.get("cursor")
    found = rooms.of_guest(call.db, call.caller.id, int(cursor) if cursor else None, ROOMS_A_PAGE + 1)
    page = found[:ROOMS_A_PAGE]
    items = [view.listed(room, call.caller.id) for room in page]
    return Page(items, str(page[-1].number) if len(found) > len(page) else None)


def _session(call: Call, guest: str, name: str) -> replies.GuestSession:
    token, expires_at = issue_token(call.settings, Caller("guest", id=guest))
    guests.note_token(call.db, guest, name, expires_at)
    return {"id": guest, "name": name, "token": token, "expires_at": iso(expires_at)}
