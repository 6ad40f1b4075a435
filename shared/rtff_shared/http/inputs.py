"""Reads a request's body and query, refusing at the edge whatever could not be stored."""

from collections.abc import Iterator
from functools import cache
from typing import Any

import marshmallow
import msgspec
from flask import request
from marshmallow import fields
from werkzeug.exceptions import RequestEntityTooLarge

from rtff_shared.problems import MALFORMED, TOO_LARGE

MAX_BODY_BYTES = 64 * 1024
MAX_NESTING = 16


def read_body(max_bytes: int) -> bytes:
    request.max_content_length = max_bytes + 1
    try:
        raw = request.get_data()
        if len(raw) <= max_bytes:
            return raw
    except RequestEntityTooLarge:
        pass
    raise TOO_LARGE(f"The body may be {max_bytes:,} bytes at most.")


def parse_body(raw: bytes, shape: Any) -> Any:
    """`shape` is a marshmallow schema, or any type that msgspec reads. No body counts as `{}`."""
    try:
        document = msgspec.json.decode(raw.removeprefix(b"\xef\xbb\xbf")) if raw.strip() else {}
    except RecursionError:
        raise MALFORMED(f"The body may be nested {MAX_NESTING} deep at most.") from None
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise MALFORMED(f"The body is not JSON in UTF-8: {error}.") from None
    _require_storable(document, "The body", depth=0)
    if is_schema(shape):
        _require_json_types(schema_instance(shape), document)
        return _load(shape, document)
    try:
        return msgspec.convert(document, shape)
    except msgspec.ValidationError as error:
        raise MALFORMED(f"{str(error)[:300]}.") from None


def parse_query(schema: type[marshmallow.Schema]) -> dict[str, Any]:
    arguments = request.args.to_dict()
    _require_storable(arguments, "The query", depth=0)
    return _load(schema, arguments)


def is_schema(shape: Any) -> bool:
    return isinstance(shape, type) and issubclass(shape, marshmallow.Schema)


@cache
def schema_instance(schema: type[marshmallow.Schema]) -> marshmallow.Schema:
    instance = schema()
    _ignore_unknown_members(instance)
    return instance


def _ignore_unknown_members(schema: marshmallow.Schema) -> None:
    """At every depth, so that a newer client can talk to an older server."""
    schema.unknown = marshmallow.EXCLUDE
    for field in schema.fields.values():
        inner = field.inner if isinstance(field, fields.List) else field
        if isinstance(inner, fields.Nested):
            _ignore_unknown_members(inner.schema)


def _load(schema: type[marshmallow.Schema], document: Any) -> dict[str, Any]:
    if not isinstance(document, dict):
        raise MALFORMED("The body must be a JSON object.")
    try:
        loaded: dict[str, Any] = schema_instance(schema).load(document)
    except marshmallow.ValidationError as error:
        faults = dict(_faults(error.messages, ""))
        detail = " ".join(f"{field}: {fault}" if field else fault for field, fault in faults.items())
        raise MALFORMED(detail[:1000], fields=faults) from None
    return loaded


def _require_json_types(schema: marshmallow.Schema, document: Any, path: str = "") -> None:
    """marshmallow would read "5" and 5.9 as 5, and "no" as false."""
    if not isinstance(document, dict):
        return
    for name, field in schema.fields.items():
        key = field.data_key or name
        value = document.get(key)
        fault = None
        if value is None:
            continue
        if isinstance(field, fields.Nested):
            _require_json_types(field.schema, value, f"{path}{key}.")
        elif isinstance(field, fields.Boolean) and not isinstance(value, bool):
            fault = "Must be true or false."
        elif isinstance(field, fields.Number) and type(value) not in (int, float):
            fault = "Must be a number."
        elif isinstance(field, fields.Integer):
            document[key] = int(value)
            fault = None if document[key] == value else "Must be a whole number."
        if fault:
            raise MALFORMED(f"{path}{key}: {fault}", fields={path + key: fault})


def _faults(messages: Any, path: str) -> Iterator[tuple[str, str]]:
    if isinstance(messages, dict):
        for name, inner in messages.items():
            yield from _faults(inner, path if name == "_schema" else f"{path}.{name}".lstrip("."))
    else:
        yield path, " ".join(map(str, messages)) if isinstance(messages, list) else str(messages)


def _require_storable(value: Any, where: str, depth: int) -> None:
    if isinstance(value, str):
        if "\0" in value:
            raise MALFORMED(f"{where} holds a NUL character.")
    elif isinstance(value, dict | list):
        if depth >= MAX_NESTING:
            raise MALFORMED(f"{where} may be nested {MAX_NESTING} deep at most.")
        for inner in (*value, *value.values()) if isinstance(value, dict) else value:
            _require_storable(inner, where, depth + 1)
