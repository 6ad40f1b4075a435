"""Gzip for replies, but never for one that holds a secret.

The length of a compressed reply shows how much of a secret is repeated in text that somebody else chose.
"""

import zlib

from flask import Response, request

LEAST_BYTES = 1024
# A view shrinks to a fifth at this level. Higher ones gain little, and cost twice the time.
_LEVEL, _GZIP = 2, 16 + zlib.MAX_WBITS
# Beside `no-store`, in case a route forgets that. "eyJ" begins every token. A false alarm is harmless.
_SIGNS_OF_A_SECRET = (b"eyJ", b"token", b"secret", b"recovery", b"transfer_code", b"calendar")


def compress(response: Response) -> Response:
    if response.is_streamed or (response.content_length or 0) < LEAST_BYTES:
        return response
    headers = response.headers
    headers.add("Vary", "Accept-Encoding")
    if response.status_code == 304 or "gzip" not in request.environ.get("HTTP_ACCEPT_ENCODING", ""):
        return response
    body = response.get_data()
    if request.accept_encodings["gzip"] and not _may_hold_a_secret(response, request.path.encode() + body):
        response.set_data(zlib.compress(body, _LEVEL, _GZIP))
        headers["Content-Encoding"] = "gzip"
    return response


def _may_hold_a_secret(response: Response, text: bytes) -> bool:
    return response.headers["Cache-Control"] == "no-store" or any(each in text for each in _SIGNS_OF_A_SECRET)
