"""A token for each operator, so that an act has a name and one person can be let go."""

import hmac
import secrets
from datetime import timedelta
from typing import TypedDict

from flask_smorest import Blueprint

from rtff_lobby.schemas.bodies import NameBody
from rtff_shared import revocations
from rtff_shared.clock import Timestamp, iso
from rtff_shared.http.auth import OPERATORS, allow, get_caller
from rtff_shared.http.context import get_db, get_settings
from rtff_shared.http.documentation import Page, raises
from rtff_shared.http.secrecy import holds_secret
from rtff_shared.http.writes import transactional
from rtff_shared.messages.identity import Revocation
from rtff_shared.problems import FORBIDDEN, NOT_FOUND, ErrorCode
from rtff_shared.tokens import OPERATORS_SUBJECT, Caller, issue_token

LIFETIME = timedelta(days=365)
OPERATOR_EXISTS = ErrorCode("operator_exists", 409, "An operator has this name")
PATH = "/v1/operator/lobby/operators"
_ADD = (
    "INSERT INTO operators (id, name, signed_with, expires_at) VALUES (%s, %s, %s, %s) ON CONFLICT DO NOTHING"
)
_LIST = "SELECT * FROM operators WHERE signed_with = %s AND expires_at > now() ORDER BY added_at"

blp = Blueprint("Operators", __name__)


class Operator(TypedDict):
    id: str
    name: str
    expires_at: Timestamp


class OperatorSession(Operator):
    token: str


@blp.post(PATH)
@allow(OPERATORS)
@raises(OPERATOR_EXISTS)
@blp.arguments(NameBody, as_kwargs=True)
@transactional
@blp.response(201)
def add_operator(name: str) -> OperatorSession:
    """With the main token, give somebody a token of their own. It lasts a year, and is shown this once."""
    _require_the_main_token()
    db, operator = get_db(), Caller("operator", name=name, device=secrets.token_hex(6))
    token, expires_at = issue_token(get_settings(), operator, LIFETIME)
    db.execute("DELETE FROM operators WHERE expires_at <= now()")
    if not db.execute(_ADD, (operator.device, name, _signed_with(), expires_at)).rowcount:
        raise OPERATOR_EXISTS(f"{name} has a token already. Revoke it first.")
    holds_secret()
    return {"id": operator.device, "name": name, "expires_at": iso(expires_at), "token": token}


@blp.get(PATH)
@allow(OPERATORS)
@blp.response(200)
def list_operators() -> Page[Operator]:
    """List the operators whose own tokens work."""
    rows = get_db().execute(_LIST, (_signed_with(),))
    return Page([Operator(id=row.id, name=row.name, expires_at=iso(row.expires_at)) for row in rows])


@blp.delete(f"{PATH}/<id>")
@allow(OPERATORS)
@transactional
@blp.response(204)
def revoke_operator(id: str) -> None:
    """With the main token, end an operator's own. Within five seconds it works nowhere."""
    _require_the_main_token()
    db = get_db()
    if not db.execute("DELETE FROM operators WHERE id = %s", (id,)).rowcount:
        raise NOT_FOUND("No operator has this id.")
    revocations.revoke(db, Revocation(OPERATORS_SUBJECT, device=id), LIFETIME)


def _require_the_main_token() -> None:
    if get_caller().name:
        raise FORBIDDEN("Only the main token, RTFF_OPERATOR_TOKEN, may add or revoke operators.")


def _signed_with() -> str:
    """Short, so that a backup says little about the main token."""
    return hmac.digest(get_settings().operator_token.encode(), b"fingerprint", "sha256")[:2].hex()
