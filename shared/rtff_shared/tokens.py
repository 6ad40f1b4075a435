"""Signed tokens for guests, spectators and operators, and who a request comes from."""

import hmac
import time
from collections.abc import Container, Iterable
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from functools import lru_cache
from typing import Any, Literal

import jwt

from rtff_shared.clock import now
from rtff_shared.problems import NOT_A_MEMBER, TOKEN_EXPIRED, UNAUTHENTICATED
from rtff_shared.settings import Settings

Role = Literal["nobody", "guest", "spectator", "operator"]
TOKEN_LIFETIME = timedelta(days=30)
OPERATORS_SUBJECT = "operators"


@dataclass(frozen=True, slots=True)
class Caller:
    role: Role
    id: str = ""
    """A guest's id, which is the manager's id everywhere. Empty for everybody else."""
    room: str = ""
    """The one room that a spectator may watch."""
    device: str = ""
    """Tells one subject's tokens apart, so that some can be revoked. A renewal keeps it."""
    issued_at: float = 0
    """Unix seconds, or 0 for a token of release 0.1.0."""
    name: str = ""
    """Of an operator who has a token of their own."""

    @property
    def subject(self) -> str:
        return self.id or self.room or (OPERATORS_SUBJECT if self.name else "")

    def require_access(self, room: str, members: Container[str]) -> None:
        """A room and all that is played in it are open to its members, its spectators and the operator."""
        if not (self.role == "operator" or self.room == room or (self.id and self.id in members)):
            raise NOT_A_MEMBER("Join this room, or ask for a spectator's token, first.")


NOBODY = Caller("nobody")
OPERATOR = Caller("operator")


def issue_token(
    settings: Settings, caller: Caller, lifetime: timedelta = TOKEN_LIFETIME
) -> tuple[str, datetime]:
    """A token, and when it expires."""
    expires = int((now() + lifetime).timestamp())
    # Not `iat`, by which a process whose clock is a little behind would refuse the token.
    claims = {
        "role": caller.role,
        "sub": caller.subject,
        "exp": expires,
        "dev": caller.device,
        "at": time.time(),
    }
    key = _key(settings.signing_key)
    if caller.role == "operator":
        # Not the signing key, which is in every backup.
        key, claims["name"] = _key(settings.operator_token, b"operators"), caller.name
    return jwt.encode(claims, key, "HS256"), datetime.fromtimestamp(expires, UTC)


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
    caller, expires = _verified(sent, settings.signing_keys, settings.operator_token)
    if expires <= time.time():
        raise TOKEN_EXPIRED("The token has expired; renew tokens before they do.")
    return caller


def _key(secret: str, purpose: bytes = b"tokens") -> bytes:
    return hmac.digest(secret.encode(), purpose, "sha256")


@lru_cache(maxsize=50_000)
def _verified(token: bytes, signing_keys: tuple[str, ...], operator_token: str) -> tuple[Caller, float]:
    if claims := _claims(token, map(_key, signing_keys)):
        device, issued_at = claims.get("dev", ""), claims.get("at", 0)
        if claims["role"] == "guest":
            # Only their expiry tells apart the tokens of release 0.1.0.
            caller = Caller("guest", claims["sub"], device=device or str(claims["exp"]), issued_at=issued_at)
        else:
            caller = Caller("spectator", room=claims["sub"], device=device, issued_at=issued_at)
    elif claims := _claims(token, [_key(operator_token, b"operators")]):
        caller = Caller("operator", device=claims["dev"], issued_at=claims["at"], name=claims["name"])
    else:
        raise UNAUTHENTICATED("The token was not issued by this server.")
    return caller, claims["exp"]


def _claims(token: bytes, keys: Iterable[bytes]) -> dict[str, Any] | None:
    for key in keys:
        with suppress(jwt.InvalidTokenError):
            return jwt.decode(
                token,
                key,
                algorithms=["HS256"],
                options={"require": ["exp", "sub", "role"], "verify_exp": False},
            )
    return None
