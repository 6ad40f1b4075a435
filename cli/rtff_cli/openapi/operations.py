"""Adds to flask-smorest's operation what our own decorators and the view's annotation say."""

from typing import Any, get_args, get_origin, get_type_hints

from apispec import APISpec

from rtff_cli.openapi import views
from rtff_cli.openapi.docstrings import prose
from rtff_cli.openapi.names import camel_case
from rtff_cli.openapi.refusals import problem_responses
from rtff_cli.openapi.structs import SCHEMAS, Json, describe
from rtff_shared.http.inputs import MAX_BODY_BYTES

_SHARED_PARAMETERS = {"code": "Code", "since": "Since", "Last-Event-ID": "LastEventId"}
_EVERY_REPLY = {
    "X-Request-Id": {"$ref": "#/components/headers/RequestId"},
    "X-Server-Time": {"$ref": "#/components/headers/ServerTime"},
}
_TAGGED_REPLY = {"ETag": {"$ref": "#/components/headers/ETag"}, **_EVERY_REPLY}


def complete(spec: APISpec, operation: Json, view: Any, method: str, path: str) -> None:
    # flask-smorest's own errors give way to problems.
    del operation["responses"]["default"]
    is_validated = operation["responses"].pop("422", None) is not None
    if hasattr(view, "reads"):
        operation |= views.reading(spec, view.reads)
    elif hasattr(view, "follows"):
        operation |= views.following(spec, view.follows)
    else:
        _describe_view(spec, operation, view)
    _describe_access(operation, view.roles)

    responses = operation["responses"]
    parameters = operation["parameters"] = list(map(_parameter, operation["parameters"]))
    has_etag = method == "get" and not hasattr(view, "follows")
    if has_etag:
        parameters.append({"$ref": "#/components/parameters/IfNoneMatch"})
        responses["304"] = {"description": "Nothing has changed"}
    if hasattr(view, "is_transactional"):
        parameters.append({"$ref": "#/components/parameters/IdempotencyKey"})
    for response in responses.values():
        response["headers"] = _TAGGED_REPLY if has_etag else _EVERY_REPLY
    responses |= problem_responses(view, path, is_validated)


def _describe_view(spec: APISpec, operation: Json, view: Any) -> None:
    summary, _, description = prose(view).partition("\n\n")
    operation.setdefault("operationId", camel_case(view.__name__))
    operation |= {"summary": summary.removesuffix("."), "description": description}
    reply = getattr(view, "reply", None) or get_type_hints(view, include_extras=True)["return"]
    if get_origin(reply) is tuple:
        reply, _status = get_args(reply)
    for status, response in operation["responses"].items():
        if status != "204" and "content" not in response:
            response["content"] = {"application/json": {"schema": describe(spec, reply)}}
    if body := operation.get("requestBody"):
        body["description"] = f"At most {getattr(view, 'max_body', MAX_BODY_BYTES) // 1024:,} KiB."
        if reference := body["content"]["application/json"]["schema"].get("$ref"):
            body["required"] = "required" in spec.components.schemas[reference.removeprefix(SCHEMAS)]


def _describe_access(operation: Json, roles: tuple[str, ...]) -> None:
    open_to_all = "nobody" in roles
    who = "No token is needed." if open_to_all else f"Token: {' or '.join(roles)}."
    operation["description"] = f"{operation['description']}\n\n{who}".strip()
    operation["security"] = [{}, {"token": []}] if open_to_all else [{"token": []}]
    operation["x-roles"] = list(roles)


def _parameter(parameter: Json) -> Json:
    if shared := _SHARED_PARAMETERS.get(parameter["name"]):
        return {"$ref": f"#/components/parameters/{shared}"}
    return parameter
