"""The app factory, and the headers that every reply has."""

import re
import time
import uuid
from collections.abc import Callable, Iterable
from typing import Any

import gevent
import msgspec
from flask import Flask, Response, g, request
from flask.json.provider import JSONProvider
from flask.typing import ResponseReturnValue
from flask_cors import CORS
from flask_smorest import Blueprint
from prometheus_client import Histogram

from rtff_shared.attendance import Attendance, Report
from rtff_shared.clock import iso, now
from rtff_shared.http import probes
from rtff_shared.http.auth import authenticate, get_caller
from rtff_shared.http.codes import count_wrong_code, normalise_code
from rtff_shared.http.compression import compress
from rtff_shared.http.context import release_db
from rtff_shared.http.errors import handle_error
from rtff_shared.http.secrecy import secret_of
from rtff_shared.logs import request_id
from rtff_shared.problems import NOT_A_MEMBER, NOT_FOUND, UNAVAILABLE, UNKNOWN_CODE, Problem
from rtff_shared.runtime import Runtime

REQUEST_SECONDS = 9
MAX_PATH_PART_LENGTH = 200
REQUESTS = Histogram(
    "rtff_http_request_seconds",
    "Time to answer a request",
    ["route", "status"],
    buckets=(0.005, 0.025, 0.1, 0.25, 1, 5),
)
_PLAIN_ID = re.compile(r"[\w.-]{1,64}", re.ASCII)


def create_app(
    runtime: Runtime,
    blueprints: Iterable[Blueprint] = (),
    serves_streams: bool = False,
    report: Report | None = None,
) -> Flask:
    app = ServiceApp(runtime.name, static_folder=None)
    app.config["SERVES_STREAMS"] = serves_streams
    app.extensions["runtime"] = runtime
    app.json = MsgspecProvider(app)
    app.url_map.merge_slashes = False
    app.before_request(_begin)
    # These run from the last to the first.
    app.after_request(compress)
    app.after_request(_finish)
    app.after_request(_answer_conditionally)
    app.teardown_request(release_db)
    app.register_error_handler(Exception, handle_error)
    if runtime.settings.cors_origins:
        _allow_origins(app, runtime.settings.cors_origins)
    for blueprint in (probes.blp, *blueprints):
        app.register_blueprint(blueprint)
    views = app.view_functions.values() if serves_streams else ()
    sources = [source for view in views if (source := getattr(view, "follows", None))]
    app.config["SOURCES"] = sources
    for source in sources:
        source.start(runtime)
    if report:
        app.attendance = Attendance(runtime, report)
        app.attendance.start(sources)
    return app


class ServiceApp(Flask):
    attendance: Attendance | None = None

    def ensure_sync(self, func: Callable[..., Any]) -> Callable[..., Any]:
        """No view is async, and Flask would check that again for each of its decorators, on every request."""
        return func

    def dispatch_request(self) -> ResponseReturnValue:
        """Runs a view only for the callers that it allows, and for `REQUEST_SECONDS` at most."""
        rule = request.url_rule
        if rule is None or request.method == "OPTIONS" or rule.endpoint.startswith("probes."):
            return super().dispatch_request()
        view = vars(self.view_functions[rule.endpoint])
        authenticate(view["roles"], "checks_own_token" in view)
        parts = request.view_args or {}
        _tidy_path_parts(parts)
        if self.attendance and (named := parts.get("code") or parts.get("id")) and (guest := get_caller().id):
            self.attendance.note(named, guest)
        try:
            with gevent.Timeout(REQUEST_SECONDS):
                return super().dispatch_request()
        except gevent.Timeout:
            raise UNAVAILABLE("The request took too long. Try again.") from None
        except Problem as problem:
            if problem.kind in (UNKNOWN_CODE, NOT_A_MEMBER):
                count_wrong_code()
            raise


class MsgspecProvider(JSONProvider):
    """Lets a view return structs, and `msgspec.Raw` for JSON that is stored ready-made."""

    def dumps(self, obj: Any, **_: Any) -> str:
        return msgspec.json.encode(obj).decode()

    def loads(self, s: str | bytes, **_: Any) -> Any:
        """For Flask's test client. Requests are read in `inputs`."""
        return msgspec.json.decode(s)


def _allow_origins(app: Flask, origins: tuple[str, ...]) -> None:
    CORS(
        app,
        # flask-cors would take the brackets of an IPv6 address for a pattern.
        origins="*" if "*" in origins else [re.compile(rf"{re.escape(each)}\Z") for each in origins],
        methods=["GET", "POST", "PUT", "PATCH", "DELETE"],
        allow_headers=["Authorization", "Content-Type", "Idempotency-Key", "If-None-Match", "Last-Event-ID"],
        expose_headers=["ETag", "Retry-After", "X-Request-Id", "X-Server-Time"],
        max_age=7200,
        always_send=False,
        vary_header=False,
    )

    @app.after_request
    def vary_by_origin(response: Response) -> Response:
        """flask-cors would say so only to the origins that it allows."""
        response.vary.add("Origin")
        return response


def _tidy_path_parts(parts: dict[str, str]) -> None:
    if "code" in parts:
        parts["code"] = normalise_code(parts["code"])
    if any("\0" in part or len(part) > MAX_PATH_PART_LENGTH for part in parts.values()):
        raise NOT_FOUND()


def _begin() -> None:
    g.began = time.perf_counter()
    given = request.environ.get("HTTP_X_REQUEST_ID", "")
    request_id.set(given if _PLAIN_ID.fullmatch(given) else uuid.uuid4().hex)


def _answer_conditionally(response: Response) -> Response:
    if request.method in ("GET", "HEAD") and response.status_code == 200 and not response.is_streamed:
        response.add_etag(weak=True)
        if request.if_none_match.contains_raw(response.headers["ETag"]):
            response.status_code = 304
    return response


def _finish(response: Response) -> Response:
    headers = response.headers
    headers.add("X-Request-Id", request_id.get())
    headers.add("X-Server-Time", iso(now()))
    headers.add("Cache-Control", "private, no-cache" if secret_of() is None else "no-store")
    rule = request.url_rule
    route = f"{request.method} {rule.rule}" if rule else "unknown"
    REQUESTS.labels(route, response.status_code).observe(time.perf_counter() - g.began)
    return response
