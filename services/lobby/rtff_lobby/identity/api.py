"""Recovery codes, devices, and exporting or deleting a guest."""

from contextlib import suppress

from flask import Response, after_this_request
from flask_smorest import Blueprint

from rtff_lobby.identity import exports, recovery, schemas, sessions
from rtff_lobby.personal_data import PARTS
from rtff_lobby.schemas.replies import GuestSession
from rtff_lobby.store import devices, guests
from rtff_shared import outbox
from rtff_shared.clock import iso
from rtff_shared.database import TRANSIENT_ERRORS
from rtff_shared.http.auth import ANYBODY, GUESTS, allow, ends_own_token, get_caller
from rtff_shared.http.codes import refuse_if_guessing
from rtff_shared.http.context import client_address, get_db, get_runtime, release_db
from rtff_shared.http.documentation import Page, raises
from rtff_shared.http.limits import Limit
from rtff_shared.http.secrecy import holds_secret
from rtff_shared.http.writes import transactional
from rtff_shared.messages.identity import GuestDeleted
from rtff_shared.problems import NOT_FOUND, RATE_LIMITED, UNKNOWN_CODE

ME = "/v1/guests/me"
# Each of these makes work for all four services.
SIGN_OUTS = Limit("sign-outs", burst=60, per_minute=1)
EXPORTS = Limit("exports", burst=20, per_minute=1)
DELETIONS = Limit("deletions from this address", burst=60, per_minute=4)

blp = Blueprint("Identity", __name__)


@blp.post(f"{ME}/recovery-code")
@allow(GUESTS)
@transactional
@blp.response(201)
def make_recovery_code() -> schemas.RecoveryCode:
    """Get a code that restores you on any device. It is shown this once, and ends the one before."""
    devices.require(get_db(), get_caller())
    holds_secret()
    return {"code": recovery.replace(get_db(), get_caller().id)}


@blp.get(f"{ME}/recovery-code")
@allow(GUESTS)
@blp.response(200)
def read_recovery_code_status() -> schemas.RecoveryCodeStatus:
    """Read whether you have a recovery code."""
    made_at = recovery.made_at(get_db(), get_caller().id)
    return {"made_at": iso(made_at) if made_at else None}


@blp.post("/v1/guests/recoveries")
@allow(ANYBODY)
@raises(UNKNOWN_CODE, RATE_LIMITED)
@blp.arguments(schemas.RecoveryBody, as_kwargs=True)
@transactional
@blp.response(201)
def recover_guest(code: str) -> GuestSession:
    """Trade a recovery code for a token of its guest. The code goes on working."""
    refuse_if_guessing()
    db = get_db()
    guests.lock(db, recovery.owner_of(db, code))
    # Again, since the code may have been ended during the wait for the lock.
    return sessions.on_new_device(recovery.owner_of(db, code))


@blp.get(f"{ME}/devices")
@allow(GUESTS)
@blp.response(200)
def list_devices() -> Page[schemas.Device]:
    """List the devices on which you are signed in, the latest seen first."""
    caller = get_caller()
    found = devices.of_guest(get_db(), caller.id)
    current = caller.device if any(each.id == caller.device for each in found) else devices.EARLIER
    return Page(
        [
            schemas.Device(
                id=each.id,
                label=each.label,
                current=each.id == current,
                added_at=iso(each.added_at),
                seen_at=iso(each.seen_at),
            )
            for each in found
        ]
    )


@blp.delete(f"{ME}/devices")
@allow(GUESTS)
@transactional
@blp.response(204)
def sign_out_other_devices() -> None:
    """Sign out every device but this one. Within five seconds their tokens and streams end everywhere."""
    db, caller = get_db(), get_caller()
    devices.require(db, caller)
    SIGN_OUTS.spend(caller.id)
    devices.sign_out_all(db, caller.id, spared=caller.device)
    after_this_request(_refuse_them_here_at_once)


@blp.delete(f"{ME}/devices/<id>")
@allow(GUESTS)
@ends_own_token
@transactional
@blp.response(204)
def sign_out_device(id: str) -> None:
    """Sign out one device, which may be this one."""
    db, caller = get_db(), get_caller()
    devices.require(db, caller)
    SIGN_OUTS.spend(caller.id)
    if not devices.sign_out(db, caller.id, id, asked_by=caller.device):
        raise NOT_FOUND("You are not signed in on a device with this id.")
    after_this_request(_refuse_them_here_at_once)


@blp.get(f"{ME}/export")
@allow(GUESTS)
@raises(RATE_LIMITED)
@blp.response(200)
def export_guest() -> schemas.GuestExport:
    """Get everything that the four services hold about you."""
    db, guest = get_db(), get_caller().id
    holds_secret()
    EXPORTS.spend(guest)
    with db.transaction():
        name = guests.lock(db, guest)
        export, made_at = exports.ask(db, guest)
    lobby = {part.name: part.export(db, guest) for part in PARTS}
    release_db()
    others = exports.collect(get_runtime().database, export)
    return {
        "id": guest,
        "name": name,
        "made_at": iso(made_at),
        "lobby": lobby,
        "draft": others["draft"],
        "scoring": others["scoring"],
        "feed": others["feed"],
    }


@blp.delete(ME)
@allow(GUESTS)
@ends_own_token
@transactional
@blp.response(204)
def delete_guest() -> None:
    """Delete yourself: your name and chat go everywhere, and your results stay under a former player's name.

    It answers once every service has done so, or after five seconds. One that is down does it on its return.
    """
    db, guest = get_db(), get_caller().id
    devices.require(db, get_caller())
    DELETIONS.spend(client_address())
    recovery.withdraw(db, guest)
    devices.sign_out_all(db, guest)
    ack_key = f"deleted/{guest}"
    outbox.send(db, GuestDeleted(guest), ack_key=ack_key)

    @after_this_request
    def wait_for_every_service(response: Response) -> Response:
        """Not `await_acks`: its 503 asks for a retry, which without a key would only be told 401."""
        _refuse_them_here_at_once(response)
        with suppress(*TRANSIENT_ERRORS):
            outbox.wait_for_acks(get_runtime().database, [ack_key])
        return response


def _refuse_them_here_at_once(response: Response) -> Response:
    release_db()
    get_runtime().revocations.catch_up()
    return response
