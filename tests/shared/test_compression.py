import gzip

import pytest
from flask import Flask, Response

from rtff_shared.http.compression import LEAST_BYTES, compress
from rtff_shared.settings import Settings
from rtff_shared.tokens import Caller, issue_token

TOKEN = issue_token(Settings("", "", "key", ""), Caller("guest", "ann"))[0]
PADDING = " " * LEAST_BYTES


def encoding_of(body, path="/v1/lobbies", accepted="br, gzip", cache="private, no-cache"):
    with Flask(__name__).test_request_context(path, headers={"Accept-Encoding": accepted}):
        reply = compress(Response(body, headers={"Cache-Control": cache}))
    assert (gzip.decompress(reply.data) if reply.content_encoding else reply.data) == body.encode()
    assert reply.content_length == len(reply.data)
    return reply.content_encoding


def test_a_reply_is_compressed_if_it_is_large_and_its_reader_can_read_that():
    assert encoding_of(PADDING) == "gzip"
    assert encoding_of(PADDING[1:]) is None
    assert [encoding_of(PADDING, accepted=each) for each in ("", "br", "gzip;q=0")] == [None] * 3


@pytest.mark.parametrize(
    "reply",
    [
        {"body": f'{{"pass": "{TOKEN}"}}{PADDING}'},
        {"body": f'{{"recovery_code": "ABCD"}}{PADDING}'},
        {"body": f'{{"url": "https://example.org/v1/calendars/abcd.ics"}}{PADDING}'},
        {"body": PADDING, "path": "/v1/guests/me/recovery-code"},
        {"body": PADDING, "path": "/v1/guests/calendar.ics"},
        {"body": PADDING, "cache": "no-store"},
    ],
)
def test_one_that_may_hold_a_secret_is_not(reply):
    assert encoding_of(**reply) is None
