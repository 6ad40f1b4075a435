"""Whatever a view raises, as a problem."""

from collections.abc import Iterator
from typing import Any

from flask import Response, jsonify, request
from marshmallow import ValidationError
from werkzeug.exceptions import HTTPException, MethodNotAllowed

from rtff_shared import problems
from rtff_shared.broker import BrokerDown
from rtff_shared.database import TRANSIENT_ERRORS
from rtff_shared.logs import log, request_id
from rtff_shared.problems import Problem

_HTTP_ERRORS = {404: problems.NOT_FOUND, 405: problems.METHOD_NOT_ALLOWED, 413: problems.TOO_LARGE}


def handle_error(error: Exception) -> Response:
    problem = _as_problem(error)
    response = jsonify(problem.as_json())
    response.status_code = problem.kind.status
    response.content_type = "application/problem+json"
    if problem.retry_after:
        response.headers["Retry-After"] = str(problem.retry_after)
    if problem.kind.status == 401:
        response.headers["WWW-Authenticate"] = "Bearer"
    if isinstance(error, MethodNotAllowed):
        response.headers["Allow"] = ", ".join(sorted(error.valid_methods or ()))
    return response


def _as_problem(error: Exception) -> Problem:
    if isinstance(error, Problem):
        return error
    if isinstance(error, HTTPException):
        # webargs aborts with marshmallow's error attached, and its messages under their location.
        if isinstance(invalid := getattr(error, "exc", None), ValidationError):
            [messages] = invalid.messages_dict.values()
            return malformed(messages)
        return _HTTP_ERRORS.get(error.code or 400, problems.BAD_REQUEST)()
    if isinstance(error, (*TRANSIENT_ERRORS, BrokerDown, TimeoutError)):
        log.warning("dependency_unreachable", error=str(error))
        return problems.UNAVAILABLE("The database or the broker is down or busy. Try again.")
    log.error("request_failed", route=request.endpoint, exc_info=error)
    return problems.INTERNAL(f"The server failed; its log has the request id {request_id.get()}.")


def malformed(messages: Any) -> Problem:
    """From a marshmallow `ValidationError`'s messages."""
    faults = dict(_faults(messages, ""))
    detail = " ".join(f"{field}: {fault}" if field else fault for field, fault in faults.items())
    return problems.MALFORMED(detail[:1000], fields=faults)


def _faults(messages: Any, path: str) -> Iterator[tuple[str, str]]:
    if isinstance(messages, dict):
        for name, inner in messages.items():
            yield from _faults(inner, path if name == "_schema" else f"{path}.{name}".lstrip("."))
    else:
        yield path, " ".join(map(str, messages)) if isinstance(messages, list) else str(messages)
