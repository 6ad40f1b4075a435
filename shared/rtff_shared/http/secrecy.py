"""Replies that hold a token or a code: no cache keeps them, and the database keeps them only encrypted."""

import base64
import hmac

from cryptography.fernet import Fernet, InvalidToken, MultiFernet
from flask import g

from rtff_shared.http.auth import get_caller
from rtff_shared.http.context import get_settings
from rtff_shared.problems import KEY_REUSED


def holds_secret(guest: str = "") -> None:
    """Call it in the view. `guest` is whose secret it is, if not the caller's."""
    g.secret_of = guest or get_caller().id


def secret_of() -> str | None:
    """None if the reply holds no secret."""
    guest: str | None = g.get("secret_of")
    return guest


def seal(body: bytes, password: str) -> bytes:
    return _cipher(password).encrypt(body)


def unseal(sealed: bytes, password: str) -> bytes:
    try:
        return _cipher(password).decrypt(sealed)
    except InvalidToken:
        raise KEY_REUSED("The reply to this Idempotency-Key can no longer be read. Use a new one.") from None


def _cipher(password: str) -> MultiFernet:
    """A backup holds the signing key, so opening a reply also takes what only its client knows."""
    keys = (
        hmac.digest(key.encode(), f"replies\n{password}".encode(), "sha256")
        for key in get_settings().signing_keys
    )
    return MultiFernet([Fernet(base64.urlsafe_b64encode(key)) for key in keys])
