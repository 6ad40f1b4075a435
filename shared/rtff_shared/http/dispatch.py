"""Runs a route: who is calling, what they sent, the function, and its reply."""

import hashlib
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import gevent
import msgspec
from flask import Response, request

from rtff_shared import outbox
from rtff_shared.http.call import Call
from rtff_shared.http.idempotency import IdempotencyKey, StoredReply
from rtff_shared.http.inputs import parse_body, parse_query, read_body
from rtff_shared.http.routes import WATCHERS, Route, View
from rtff_shared.logs import log
from rtff_shared.problems import (
    FORBIDDEN,
    MALFORMED,
    NOT_A_MEMBER,
    NOT_FOUND,
    UNAUTHENTICATED,
    UNAVAILABLE,
    UNKNOWN_CODE,
    Problem,
)
from rtff_shared.runtime import Runtime
from rtff_shared.streams.frames import with_server_time
from rtff_shared.tokens import NOBODY, Role, identify

REQUEST_SECONDS = 9
_NOT_PART_OF_A_CODE = re.compile(r"[\s\-\u2010-\u2015]+")
_SEQ = re.compile(r"[0-9]{1,15}")
_encode = msgspec.json.Encoder().encode


def normalise_code(text: str) -> str:
    """Codes forgive case, spaces and hyphens."""
    return _NOT_PART_OF_A_CODE.sub("", text).upper()


def run_route(runtime: Runtime, route: Route, **parts: str) -> Response:
    with _calling(runtime, route.roles, route.status, parts) as call:
        if route.query is not None:
            call.query = parse_query(route.query)
        if route.method == "GET":
            body = _encoded(route.function(call, **parts))
            return _conditional(body, route.media_type)
        raw = read_body(route.max_bytes)
        if route.body is not None:
            call.body = parse_body(raw, route.body)
        key = IdempotencyKey.of(call, raw)
        try:
            reply = _try_shortcut(call, route, parts, key) or _write_once(
                call, lambda: route.function(call, **parts), key
            )
        except Problem:
            # "Already done", said to a retry without a key, must not come before the deed can be read.
            _await_acks(call, call.awaited)
            raise
        call.release()
        log.info("written", route=route.path, method=route.method, caller=call.caller.id or call.caller.role)
        _await_acks(call, reply.awaited)
        return Response(reply.body, reply.status if reply.body else 204, content_type=route.media_type)


def read_view(runtime: Runtime, view: View, **parts: str) -> Response:
    with _calling(runtime, WATCHERS, 200, parts) as call:
        since = _seq(request.args.get("since"), "since") if request.query_string else None
        body = _encode(view.source.read(runtime.database, parts["code"], call.caller, since))
        return _conditional(body, "application/json", with_server_time)


def open_stream(runtime: Runtime, view: View, **parts: str) -> Response:
    with _calling(runtime, WATCHERS, 200, parts) as call:
        since = _seq(request.headers.get("Last-Event-ID") or None, "Last-Event-ID")
        connection = request.environ["gunicorn.socket"]
        chunked = request.environ["SERVER_PROTOCOL"] != "HTTP/1.0"
        return Response(
            view.source.open(parts["code"], call.caller, since, connection, chunked),
            headers={"X-Accel-Buffering": "no"},
            content_type="text/event-stream; charset=utf-8",
        )


@contextmanager
def _calling(runtime: Runtime, roles: tuple[Role, ...], status: int, parts: dict[str, str]) -> Iterator[Call]:
    try:
        caller = identify(runtime.settings, request.environ.get("HTTP_AUTHORIZATION"))
    except Problem:
        # A phone with a stale token must still be able to list matches and get a new one.
        if "nobody" not in roles:
            raise
        caller = NOBODY
    if caller.role not in roles:
        kind = UNAUTHENTICATED if caller is NOBODY else FORBIDDEN
        raise kind(f"This route is for a token of this kind: {' or '.join(roles)}.")
    if "code" in parts:
        parts["code"] = normalise_code(parts["code"])
    if any("\0" in part or len(part) > 200 for part in parts.values()):
        raise NOT_FOUND()
    call = Call(runtime, caller, status)
    try:
        with gevent.Timeout(REQUEST_SECONDS, _TooSlow):
            yield call
    except _TooSlow:
        raise UNAVAILABLE("The request took too long. Try again.") from None
    except Problem as problem:
        if problem.kind in (UNKNOWN_CODE, NOT_A_MEMBER):
            call.count_wrong_code()
        raise
    finally:
        call.release()


class _TooSlow(BaseException):
    """Not an Exception, so that nothing on the way out can swallow it."""


class _KeyTaken(Exception):
    pass


def _try_shortcut(
    call: Call, route: Route, parts: dict[str, str], key: IdempotencyKey | None
) -> StoredReply | None:
    """A refusal, or a key that is taken, may be a retry's: `_write_once` sorts those out."""
    try:
        if route.shortcut is None or (shortcut := route.shortcut(call, **parts)) is None:
            return None
    except Problem:
        return None
    call.release()
    reply = StoredReply(call.status, _encoded(shortcut.reply), [])
    return reply if shortcut.write(call.runtime.database, key, reply) else None


def _write_once(call: Call, write: Callable[[], Any], key: IdempotencyKey | None) -> StoredReply:
    try:
        with call.db.transaction():
            body = _encoded(write())
            reply = StoredReply(call.status, body, call.awaited)
            if key is not None and not key.claim(call.db, reply):
                raise _KeyTaken
    except (Problem, _KeyTaken):
        if key is None or (earlier := key.earlier_reply(call.db)) is None:
            raise
        return earlier
    return reply


def _await_acks(call: Call, keys: list[str]) -> None:
    if keys:
        call.release()
        if not outbox.wait_for_acks(call.runtime.database, keys):
            raise UNAVAILABLE("This is stored, but another service has yet to hear of it. Try again.")


def _encoded(result: Any) -> bytes:
    if result is None:
        return b""
    return result if isinstance(result, bytes) else _encode(result)


def _conditional(body: bytes, media_type: str, finish: Callable[[bytes], bytes] = bytes) -> Response:
    tag = f'"{hashlib.sha1(body, usedforsecurity=False).hexdigest()[:20]}"'
    headers = [("ETag", f"W/{tag}")]
    if tag in request.environ.get("HTTP_IF_NONE_MATCH", ""):
        return Response(status=304, headers=headers)
    return Response(finish(body), headers=headers, content_type=media_type)


def _seq(text: str | None, name: str) -> int | None:
    if text is None:
        return None
    if not _SEQ.fullmatch(text):
        raise MALFORMED(f"{name} must be a `seq` that this server sent.")
    return int(text)
