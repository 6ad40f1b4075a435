"""Errors as RFC 9457 problems, each with a stable code."""

from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class ErrorCode:
    """One kind of refusal. Declare it once, list it on its routes, and `raise KIND("what happened")`."""

    code: str
    status: int
    title: str

    def __call__(self, detail: str | None = None, retry_after: int | None = None, **extra: Any) -> "Problem":
        return Problem(self, detail or self.title, retry_after, extra)


class Problem(Exception):
    def __init__(self, kind: ErrorCode, detail: str, retry_after: int | None, extra: dict[str, Any]) -> None:
        super().__init__(f"{kind.code}: {detail}")
        self.kind = kind
        self.detail = detail
        self.retry_after = retry_after or (1 if kind.status in (429, 503) else None)
        self.extra = extra

    @property
    def sentence(self) -> str:
        return self.detail.removesuffix(".") + "."

    def as_json(self) -> dict[str, Any]:
        return {
            "type": f"urn:rtff:problem:{self.kind.code}",
            "title": self.kind.title,
            "status": self.kind.status,
            "code": self.kind.code,
            "detail": self.detail,
            **self.extra,
        }


BAD_REQUEST = ErrorCode("bad_request", 400, "This is not a well-formed HTTP request")
UNAUTHENTICATED = ErrorCode("unauthenticated", 401, "This needs a valid token")
TOKEN_EXPIRED = ErrorCode("token_expired", 401, "The token has expired")
TOKEN_REVOKED = ErrorCode("token_revoked", 401, "This token has been signed out")
FORBIDDEN = ErrorCode("forbidden", 403, "This token may not do that")
NOT_A_MEMBER = ErrorCode("not_a_member", 403, "You are not in this room")
NOT_HOST = ErrorCode("not_host", 403, "Only the host may do that")
NOT_FOUND = ErrorCode("not_found", 404, "There is nothing here")
UNKNOWN_CODE = ErrorCode("unknown_code", 404, "Nothing has this code")
METHOD_NOT_ALLOWED = ErrorCode("method_not_allowed", 405, "This route does not take that method")
TOO_LARGE = ErrorCode("too_large", 413, "The request is too large")
MALFORMED = ErrorCode("malformed", 422, "The request is malformed")
KEY_REUSED = ErrorCode("idempotency_key_reused", 422, "This Idempotency-Key was used for another request")
RATE_LIMITED = ErrorCode("rate_limited", 429, "Too many requests")
INTERNAL = ErrorCode("internal", 500, "The server failed")
UNAVAILABLE = ErrorCode("unavailable", 503, "The server is not ready; it is safe to try again")
