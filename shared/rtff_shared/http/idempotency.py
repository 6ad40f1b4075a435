"""`Idempotency-Key`: a write's reply is stored in the write's own transaction, and given again to a retry.

The key is claimed last. A retry that races its first attempt waits on that attempt's locks, and then
either loses the claim or is refused by the rules; both ways it is rolled back and finds the stored reply.
"""

import hashlib
from dataclasses import dataclass, field

from flask import Response, request

from rtff_shared.database import Db
from rtff_shared.http.auth import get_caller
from rtff_shared.http.context import client_address
from rtff_shared.http.inputs import read_body
from rtff_shared.http.secrecy import holds_secret, seal, secret_of, unseal
from rtff_shared.problems import KEY_REUSED, MALFORMED

MAX_KEY_LENGTH = 200
_UNGUESSABLE_LENGTH = 16


@dataclass(frozen=True, slots=True)
class IdempotencyKey:
    key: bytes
    fingerprint: bytes
    text: str = field(repr=False)

    @classmethod
    def of_request(cls) -> "IdempotencyKey | None":
        body = read_body()
        text = request.headers.get("Idempotency-Key")
        if not text:
            return None
        if len(text) > MAX_KEY_LENGTH:
            raise MALFORMED(f"Idempotency-Key may be {MAX_KEY_LENGTH} characters at most.")
        caller = get_caller()
        owner = f"{caller.role}/{caller.id}/{caller.room}{caller.name}"
        # Strangers share one space of keys, in which two might well both choose "1".
        if caller.role == "nobody" and len(text) < _UNGUESSABLE_LENGTH:
            owner += client_address()
        return cls(
            hashlib.sha256(f"{owner}\n{text}".encode()).digest(),
            hashlib.sha256(
                f"{request.method} {request.path}\n".encode() + request.query_string + b"\n" + body
            ).digest(),
            text,
        )

    def claim(self, db: Db, reply: Response, awaited: list[str]) -> bool:
        body, sealed, guest = reply.get_data(), None, secret_of()
        if guest is not None:
            body, sealed = b"", seal(body, self.text)
        claimed = db.execute(
            "INSERT INTO idempotent_replies (key, fingerprint, status, body, awaited, sealed, guest)"
            " VALUES (%s, %s, %s, %s, %s, %s, %s) ON CONFLICT DO NOTHING",
            (self.key, self.fingerprint, reply.status_code, body, awaited, sealed, guest),
        )
        return claimed.rowcount == 1

    def earlier_reply(self, db: Db) -> tuple[Response, list[str]] | None:
        """With the keys of the acknowledgements that it awaited."""
        row = db.execute(
            "SELECT fingerprint, status, body, awaited, sealed FROM idempotent_replies WHERE key = %s",
            (self.key,),
        ).fetchone()
        if row is None:
            return None
        if row.fingerprint != self.fingerprint:
            raise KEY_REUSED("This Idempotency-Key came with another route or body before. Use a new one.")
        body = row.body
        if row.sealed:
            holds_secret()
            body = unseal(row.sealed, self.text)
        return Response(body, row.status if body else 204, mimetype="application/json"), row.awaited
