"""A write: one transaction, done once however often it is sent, and visible to the next read."""

from collections.abc import Callable
from contextlib import ExitStack
from functools import wraps
from typing import Any, ParamSpec

import msgspec
from flask import Response, g, make_response, request

from rtff_shared import outbox
from rtff_shared.batches import Batcher, Row
from rtff_shared.http.auth import get_caller
from rtff_shared.http.context import get_db, get_runtime, release_db
from rtff_shared.http.idempotency import IdempotencyKey
from rtff_shared.logs import log
from rtff_shared.problems import KEY_REUSED, UNAVAILABLE, Problem

Arguments = ParamSpec("Arguments")


def transactional(view: Callable[Arguments, Any]) -> Callable[Arguments, Response]:
    """Commits if the view returns, and not if it raises. It goes just above `blp.response`."""

    @wraps(view)
    def write(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Response:
        key = g.idempotency_key = IdempotencyKey.of_request()
        g.awaited = []
        try:
            response = _commit(lambda: view(*args, **kwargs))
        except Problem:
            earlier = key.earlier_reply(get_db()) if key else None
            if earlier is None:
                # "Already done", said to a retry without a key, must not come before the write can be read.
                _wait_for(g.awaited)
                raise
            response, g.awaited = earlier
        caller = get_caller()
        log.info(
            "written",
            route=str(request.url_rule),
            method=request.method,
            caller=caller.id or caller.role,
            **({"operator": caller.name} if caller.name else {}),
        )
        _wait_for(g.awaited)
        return response

    vars(write)["is_transactional"] = True
    return write


def await_acks(*keys: str) -> None:
    """After the commit, waits until the messages sent under these keys are handled, or answers 503."""
    g.awaited.extend(keys)


def commit_in_group(group: Batcher[Row, bool], row: Row, reply: Any) -> bool:
    """For a view that has not used `get_db`: stores its whole write, and its 200 reply, as one row.

    False if the row was passed over, in which case nothing is written.
    """
    if key := g.idempotency_key:
        row.claim = (key.key, key.fingerprint, 200, msgspec.json.encode(reply))
    stored = group.ask(get_runtime().database, row)
    if stored:
        g.idempotency_key = None
    return stored


def _commit(view: Callable[[], Any]) -> Response:
    g.transaction = ExitStack()
    try:
        with g.transaction:
            response = make_response(view())
            if g.idempotency_key and not g.idempotency_key.claim(get_db(), response, g.awaited):
                # Rolls this attempt back. If it is a retry, it is then given the first one's reply.
                raise KEY_REUSED()
            return response
    finally:
        del g.transaction


def _wait_for(keys: list[str]) -> None:
    if keys:
        release_db()
        if not outbox.wait_for_acks(get_runtime().database, keys):
            raise UNAVAILABLE("This is stored, but another service has yet to hear of it. Try again.")
