"""Builds a Flask app from routes, with the errors and headers that every reply shares."""

import re
import time
import uuid
from collections.abc import Iterable
from functools import partial

import msgspec
from flask import Flask, Response, request
from prometheus_client import Histogram
from werkzeug.exceptions import HTTPException, MethodNotAllowed

from rtff_shared import problems
from rtff_shared.broker import BrokerDown
from rtff_shared.clock import iso, now
from rtff_shared.database import TRANSIENT_ERRORS
from rtff_shared.http import dispatch
from rtff_shared.http.probes import add_probes
from rtff_shared.http.routes import Routes
from rtff_shared.logs import log, request_id
from rtff_shared.runtime import Runtime

REQUESTS = Histogram(
    "rtff_http_request_seconds",
    "Time to answer a request",
    ["route", "status"],
    buckets=(0.005, 0.025, 0.1, 0.25, 1, 5),
)
_PLAIN_ID = re.compile(r"[\w.-]{1,64}", re.ASCII)
_HTTP_ERRORS = {404: problems.NOT_FOUND, 405: problems.METHOD_NOT_ALLOWED, 413: problems.TOO_LARGE}
_CORS_HEADERS = {
    "Access-Control-Allow-Methods": "GET, POST, PUT, PATCH, DELETE",
    "Access-Control-Allow-Headers": (
        "Authorization, Content-Type, Idempotency-Key, If-None-Match, Last-Event-ID"
    ),
    "Access-Control-Expose-Headers": "ETag, Retry-After, X-Request-Id, X-Server-Time",
    "Access-Control-Max-Age": "7200",
}


def api_app(runtime: Runtime, groups: Iterable[Routes]) -> Flask:
    app = bare_app(runtime)
    for group in groups:
        for route in group.routes:
            handler = partial(dispatch.run_route, runtime, route)
            app.add_url_rule(route.path, f"{route.method} {route.path}", handler, methods=[route.method])
        for view in group.views:
            app.add_url_rule(view.path, f"GET {view.path}", partial(dispatch.read_view, runtime, view))
    return app


def streams_app(runtime: Runtime, groups: Iterable[Routes]) -> Flask:
    app = bare_app(runtime)
    for view in (view for group in groups for view in group.views):
        path = f"{view.path}/stream"
        app.add_url_rule(path, f"GET {path}", partial(dispatch.open_stream, runtime, view))
        view.source.start(runtime)
    return app


def bare_app(runtime: Runtime) -> Flask:
    app = Flask(runtime.name, static_folder=None)
    app.url_map.merge_slashes = False
    app.extensions["runtime"] = runtime
    app.before_request(_begin)
    app.after_request(partial(_finish, runtime.settings.cors_origins))
    app.register_error_handler(Exception, _as_problem)
    add_probes(app, runtime)
    return app


def _begin() -> None:
    environ = request.environ
    environ["rtff.began"] = time.perf_counter()
    given = environ.get("HTTP_X_REQUEST_ID", "")
    request_id.set(given if _PLAIN_ID.fullmatch(given) else uuid.uuid4().hex)


def _finish(cors_origins: tuple[str, ...], response: Response) -> Response:
    current = request._get_current_object()  # type: ignore[attr-defined]
    headers = response.headers
    headers.add("X-Request-Id", request_id.get())
    headers.add("X-Server-Time", iso(now()))
    headers.add("Cache-Control", "private, no-cache")
    if cors_origins:
        headers.add("Vary", "Origin")
        origin = current.headers.get("Origin")
        if origin and (origin in cors_origins or "*" in cors_origins):
            headers.update({"Access-Control-Allow-Origin": origin, **_CORS_HEADERS})
    took = time.perf_counter() - current.environ["rtff.began"]
    REQUESTS.labels(current.endpoint or "unknown", response.status_code).observe(took)
    return response


def _as_problem(error: Exception) -> Response:
    if isinstance(error, problems.Problem):
        problem = error
    elif isinstance(error, HTTPException):
        problem = _HTTP_ERRORS.get(error.code or 400, problems.BAD_REQUEST)()
    elif isinstance(error, (*TRANSIENT_ERRORS, BrokerDown, TimeoutError)):
        log.warning("dependency_unreachable", error=str(error))
        problem = problems.UNAVAILABLE("The database or the broker is down or busy. Try again.")
    else:
        log.error("request_failed", route=request.endpoint, exc_info=error)
        problem = problems.INTERNAL(f"The server failed; its log has the request id {request_id.get()}.")
    response = Response(
        msgspec.json.encode(problem.as_json()), problem.kind.status, content_type="application/problem+json"
    )
    if problem.retry_after:
        response.headers["Retry-After"] = str(problem.retry_after)
    if problem.kind.status == 401:
        response.headers["WWW-Authenticate"] = "Bearer"
    if isinstance(error, MethodNotAllowed):
        response.headers["Allow"] = ", ".join(sorted(error.valid_methods or ()))
    return response
