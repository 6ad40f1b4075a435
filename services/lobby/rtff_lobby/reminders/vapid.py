"""The key by which push services know this server (RFC 8292). It is in the database, and so in backups."""

import time

import jwt
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import (
    Encoding,
    NoEncryption,
    PrivateFormat,
    PublicFormat,
    load_der_private_key,
)
from jwt.utils import base64url_encode

from rtff_shared.database import Db

TOKEN_SECONDS = 12 * 3600


def read_key(db: Db) -> ec.EllipticCurvePrivateKey:
    """Makes it the first time. Of two processes that race, both end up with the winner's."""
    while (row := db.execute("SELECT private_key FROM push_key").fetchone()) is None:
        made = ec.generate_private_key(ec.SECP256R1())
        db.execute(
            "INSERT INTO push_key (private_key) VALUES (%s) ON CONFLICT DO NOTHING",
            (made.private_bytes(Encoding.DER, PrivateFormat.PKCS8, NoEncryption()),),
        )
    key = load_der_private_key(row.private_key, password=None)
    assert isinstance(key, ec.EllipticCurvePrivateKey)
    return key


def public_text(key: ec.EllipticCurvePrivateKey) -> str:
    """As a browser takes it for `applicationServerKey`."""
    point = key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    return base64url_encode(point).decode()


def authorization(key: ec.EllipticCurvePrivateKey, origin: str, contact: str) -> str:
    claims = {"aud": origin, "sub": contact, "exp": int(time.time()) + TOKEN_SECONDS}
    return f"vapid t={jwt.encode(claims, key, 'ES256')},k={public_text(key)}"
