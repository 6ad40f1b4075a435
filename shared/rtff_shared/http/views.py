"""The two routes of something that changes: reading it, and following it."""

from collections.abc import Sequence

import msgspec
from flask import Response, current_app, request
from flask_smorest import Blueprint
from marshmallow import Schema, fields, validate
from werkzeug.http import generate_etag

from rtff_shared.http.auth import WATCHERS, allow, get_caller
from rtff_shared.http.context import client_address, get_runtime
from rtff_shared.http.documentation import raises, with_attributes
from rtff_shared.problems import NOT_FOUND, ErrorCode
from rtff_shared.streams.frames import with_server_time
from rtff_shared.streams.source import Source

_NOT_A_SEQ = "Must be a `seq` that this server sent."


class SinceQuery(Schema):
    since = fields.String(validate=validate.Regexp(r"[0-9]{1,15}\Z", error=_NOT_A_SEQ))


class ResumeHeader(Schema):
    since = fields.String(
        data_key="Last-Event-ID", validate=validate.Regexp(r"[0-9]{0,15}\Z", error=_NOT_A_SEQ)
    )


class FormatQuery(Schema):
    format = fields.String(
        validate=validate.OneOf(["compact"]),
        metadata={"description": "`compact` sends only what changes, in `message` events"},
    )


def add_view_routes(blp: Blueprint, path: str, source: Source, errors: Sequence[ErrorCode] = ()) -> None:
    """The view is read at `path`, and followed at `path/stream`. The path's variables name it."""

    @blp.get(path, endpoint=f"read_{source.topic}_view")
    @allow(WATCHERS)
    @raises(*errors)
    @with_attributes(reads=source)
    @blp.arguments(SinceQuery(), location="query", as_kwargs=True)
    def read(since: str = "", **named: str) -> Response:
        code = "/".join(named.values())
        view = source.read(get_runtime().database, code, get_caller(), int(since) if since else None)
        body = msgspec.json.encode(view)
        response = Response(with_server_time(body), content_type="application/json")
        # Of the view alone, since the time is never the same twice.
        response.set_etag(generate_etag(body), weak=True)
        return response

    with_format = with_attributes()
    if source.has_compact_format:
        with_format = blp.arguments(FormatQuery(), location="query", as_kwargs=True)

    @blp.get(f"{path}/stream", endpoint=f"follow_{source.topic}_view")
    @allow(WATCHERS)
    @raises(*errors)
    @with_attributes(follows=source)
    @blp.arguments(ResumeHeader(), location="headers", as_kwargs=True)
    @with_format
    def follow(since: str = "", format: str = "", **named: str) -> Response:
        code = "/".join(named.values())
        if not current_app.config["SERVES_STREAMS"]:
            raise NOT_FOUND()
        connection = request.environ["gunicorn.socket"]
        chunked = request.environ["SERVER_PROTOCOL"] != "HTTP/1.0"
        seq = int(since) if since else None
        return Response(
            source.open(code, get_caller(), seq, connection, chunked, bool(format), client_address()),
            headers={"X-Accel-Buffering": "no"},
            content_type="text/event-stream; charset=utf-8",
        )
