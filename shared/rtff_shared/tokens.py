"""Signed tokens for guests and spectators, and who a request comes from."""

import hmac
import time
from collections.abc import Container
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from functools import lru_cache
from typing import Literal

import jwt

from rtff_shared.clock import now
from rtff_shared.problems import NOT_A_MEMBER, TOKEN_EXPIRED, UNAUTHENTICATED
from rtff_shared.settings import Settings

Role = Literal["nobody", "guest", "spectator", "operator"]
TOKEN_LIFETIME = timedelta(days=30)


@dataclass(frozen=True, slots=True)
class Caller:
    role: Role
    id: str = ""
    """A guest's id, which is the manager's id everywhere. Empty for everybody else."""
    room: str = ""
    """The one room that a spectator may watch."""

    def require_access(self, room: str, members: Container[str]) -> None:
        """A room and all that is played in it are open to its members, its spectators and the operator."""
        if not (self.role == "operator" or self.room == room or (self.id and self.id in members)):
            raise NOT_A_MEMBER("Join this room, or ask for a spectator's token, first.")


NOBODY = Caller("nobody")
OPERATOR = Caller("operator")


def issue_token(
    settings: Settings, caller: Caller, lifetime: timedelta = TOKEN_LIFETIME
) -> tuple[str, datetime]:
    """A guest's or a spectator's token, and when it expires."""
    expires = int((now() + lifetime).timestamp())
    claims = {"role": caller.role, "sub": caller.id or caller.room, "exp": expires}
    return jwt.encode(claims, _key(settings.signing_key), "HS256"), datetime.fromtimestamp(expires, UTC)


def identify(settings: Settings, authorization: str | None) -> Caller:
    if authorization is None:
        return NOBODY
    scheme, _, token = authorization.partition(" ")
    if scheme.lower() != "bearer":
        raise UNAUTHENTICATED("Send the token as `Authorization: Bearer TOKEN`.")
    # WSGI hands headers over as Latin-1, so this gives back the bytes that were sent.
    sent = token.strip().encode("latin-1", "replace")
    if hmac.compare_digest(sent, settings.operator_token.encode()):
        return OPERATOR
    caller, expires = _verified(sent, settings.signing_key)
    if expires <= time.time():
        raise TOKEN_EXPIRED("The token has expired; renew tokens before they do.")
    return caller


def _key(signing_key: str) -> bytes:
    return hmac.digest(signing_key.encode(), b"tokens", "sha256")


@lru_cache(maxsize=50_000)
def _verified(token: bytes, signing_key: str) -> tuple[Caller, float]:
    try:
        claims = jwt.decode(
            token,
            _key(signing_key),
            algorithms=["HS256"],
            options={"require": ["exp", "sub", "role"], "verify_exp": False},
        )
    except jwt.InvalidTokenError:
        raise UNAUTHENTICATED("The token was not issued by this server.") from None
    if claims["role"] == "guest":
        return Caller("guest", id=claims["sub"]), claims["exp"]
    return Caller("spectator", room=claims["sub"]), claims["exp"]
