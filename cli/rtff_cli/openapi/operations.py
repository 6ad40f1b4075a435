"""A route, or a view and its stream, as OpenAPI operations."""

import re
from http import HTTPStatus
from typing import Any, get_type_hints

from rtff_cli.openapi.docstrings import prose
from rtff_cli.openapi.names import camel_case
from rtff_cli.openapi.refusals import PROBLEM, problem_responses, refusals_of
from rtff_cli.openapi.schemas import Schema, Schemas
from rtff_shared.clock import Timestamp
from rtff_shared.http.idempotency import MAX_KEY_LENGTH
from rtff_shared.http.routes import WATCHERS, Route, View
from rtff_shared.problems import MALFORMED

PATH_PART = re.compile(r"<(?:\w+:)?(\w+)>")
PARAMETERS: dict[str, Schema] = {
    "Code": {
        "name": "code",
        "in": "path",
        "required": True,
        "description": "Case, spaces and hyphens do not matter.",
        "schema": {"type": "string", "minLength": 1},
    },
    "IdempotencyKey": {
        "name": "Idempotency-Key",
        "in": "header",
        "description": "A new UUID for each intent, and the same for each retry of it, which then acts once.",
        "schema": {"type": "string", "maxLength": MAX_KEY_LENGTH},
    },
    "IfNoneMatch": {
        "name": "If-None-Match",
        "in": "header",
        "description": "The `ETag` of an earlier reply. If nothing has changed since, the answer is 304.",
        "schema": {"type": "string"},
    },
    "Since": {
        "name": "since",
        "in": "query",
        "description": "The last `seq` seen. `news` then holds all that came after it, not just the latest.",
        "schema": {"type": "integer", "format": "int64", "minimum": 0, "maximum": 10**15 - 1},
    },
    "LastEventId": {
        "name": "Last-Event-ID",
        "in": "header",
        "description": "The `id` of the last event seen. The `state` then holds all the news since.",
        "schema": {"type": "string", "pattern": "^[0-9]{0,15}$"},
    },
}
HEADERS: dict[str, Schema] = {
    "ETag": {"description": "For `If-None-Match`.", "required": True, "schema": {"type": "string"}},
    "RetryAfter": {"description": "Seconds to wait.", "required": True, "schema": {"type": "integer"}},
    "RequestId": {"description": "Names this request in the server's logs.", "schema": {"type": "string"}},
    "ServerTime": {
        "description": "The server's clock, against which every deadline is set.",
        "required": True,
        "schema": {"type": "string", "format": "date-time"},
    },
}
_EVERY_REPLY = {
    "X-Request-Id": {"$ref": "#/components/headers/RequestId"},
    "X-Server-Time": {"$ref": "#/components/headers/ServerTime"},
}
_TAGGED_REPLY = {"ETag": {"$ref": "#/components/headers/ETag"}, **_EVERY_REPLY}


def request_body(route: Route, schemas: Schemas) -> Schema:
    kind = route.documented_body or route.body
    schema = schemas.of(kind, sent=True)
    needed = "$ref" not in schema or bool(schemas.members(kind, sent=True).get("required"))
    return {
        "description": f"At most {route.max_bytes // 1024:,} KiB.",
        "required": needed,
        "content": {"application/json": {"schema": schema}},
    }


def route_operation(route: Route, schemas: Schemas) -> Schema:
    summary, _, description = prose(route.function).partition("\n\n")
    returned = _returned(route.function)
    content: Schema = {route.media_type: {}}
    if route.media_type == "application/json":
        content[route.media_type]["schema"] = schemas.of(route.documented_reply or returned)
    if returned is type(None):
        successes = {"204": {"description": "Done", "headers": _EVERY_REPLY}}
    else:
        successes = _successes(route, content)
    operation = _operation(route, route.function.__name__, summary, description, successes, schemas)
    operation["parameters"] += schemas.query(route.query) if route.query else []
    operation["parameters"].append(_parameter("IfNoneMatch" if route.method == "GET" else "IdempotencyKey"))
    if route.body is not None:
        operation["requestBody"] = request_body(route, schemas)
    return operation


def view_operations(view: View, schemas: Schemas) -> tuple[Schema, Schema]:
    """Reading it, and following it."""
    returned = _returned(view.source.render)
    name = returned.__name__.removesuffix("View")
    words = " ".join(re.findall("[A-Z][a-z]*", name)).lower()
    whole = schemas.members(returned)
    whole["properties"] = {"server_time": schemas.of(Timestamp), **whole["properties"]}
    whole["required"] = ["server_time", *whole["required"]]
    state = schemas.named(f"{name}State", whole)
    update = whole | {
        "description": f"The members of `{name}State` that have changed, each whole, and the news.",
        "required": ["server_time", "seq", "news"],
    }
    route = Route("GET", view.path, view.source.render, view.tag, WATCHERS, errors=[MALFORMED, *view.errors])

    successes = _successes(route, {"application/json": {"schema": state}})
    read = _operation(route, f"read{name}", f"Read the {words}", prose(returned), successes, schemas)
    read["parameters"] += [_parameter("Since"), _parameter("IfNoneMatch")]

    events = [
        _event("state", state, "The first event of every connection."),
        _event("update", schemas.named(f"{name}Update", update), "Lay it over the state."),
        _event(
            "closed", schemas.named("Problem", PROBLEM), "The caller may no longer watch. Do not reconnect."
        ),
    ]
    successes = {
        "200": {
            "description": "Server-Sent Events. The schema is that of one event.",
            "headers": _EVERY_REPLY,
            "content": {
                "text/event-stream": {"schema": schemas.named(f"{name}StreamEvent", {"oneOf": events})}
            },
        }
    }
    description = f"A `state` event (`{name}State`), then an `update` (`{name}Update`) for each change."
    follow = _operation(route, f"follow{name}", f"Follow the {words} live", description, successes, schemas)
    follow["parameters"].append(_parameter("LastEventId"))
    return read, follow


def _returned(function: Any) -> Any:
    return get_type_hints(function, include_extras=True)["return"]


def _successes(route: Route, content: Schema) -> dict[str, Any]:
    reads = route.method == "GET"
    found = {
        str(status): {
            "description": HTTPStatus(status).phrase,
            "headers": _TAGGED_REPLY if reads else _EVERY_REPLY,
            "content": content,
        }
        for status in (route.status, *route.other_statuses)
    }
    return (
        found | {"304": {"description": "Nothing has changed", "headers": _TAGGED_REPLY}} if reads else found
    )


def _operation(
    route: Route, name: str, summary: str, description: str, successes: dict[str, Any], schemas: Schemas
) -> Schema:
    tokens = [role for role in route.roles if role != "nobody"]
    open_to_all = "nobody" in route.roles
    who = "No token is needed." if open_to_all else f"Token: {' or '.join(tokens)}."
    return {
        "operationId": camel_case(name),
        "tags": [route.tag],
        "summary": summary.removesuffix("."),
        "description": f"{description}\n\n{who}".strip(),
        "security": [{}, {"token": []}] if open_to_all else [{"token": []}],
        "x-roles": list(route.roles),
        "parameters": [_path_parameter(part) for part in PATH_PART.findall(route.path)],
        "responses": successes | problem_responses(refusals_of(route), schemas.named("Problem", PROBLEM)),
    }


def _path_parameter(name: str) -> Schema:
    if name == "code":
        return _parameter("Code")
    return {"name": name, "in": "path", "required": True, "schema": {"type": "string", "minLength": 1}}


def _parameter(name: str) -> Schema:
    return {"$ref": f"#/components/parameters/{name}"}


def _event(name: str, data: Schema, description: str) -> Schema:
    text = {"type": "string", "contentMediaType": "application/json", "contentSchema": data}
    return {
        "title": name,
        "description": description,
        "type": "object",
        "properties": {"event": {"const": name}, "id": {"type": "string"}, "data": text},
        "required": ["event", "data"],
    }
