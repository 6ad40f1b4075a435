"""How `blp.arguments` reads a body or a query, refusing at the edge whatever could not be stored."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

import msgspec
from flask import Request, current_app, request
from flask_smorest import Blueprint
from marshmallow import EXCLUDE, INCLUDE, Schema, ValidationError, fields, pre_load
from werkzeug.exceptions import RequestEntityTooLarge

from rtff_shared.http.documentation import View, with_attributes
from rtff_shared.problems import MALFORMED, TOO_LARGE

MAX_BODY_BYTES = 64 * 1024
MAX_NESTING = 16


class BodySchema(Schema):
    """A JSON object, at any depth. Unknown members are ignored, so a newer client can use an older server."""

    class Meta:
        unknown = EXCLUDE

    @pre_load
    def require_json_types(self, data: Any, **_: Any) -> Any:
        """marshmallow would read "5" and 5.9 as 5, and "no" as false."""
        if not isinstance(data, dict):
            return data
        for name, field in self.fields.items():
            key = field.data_key or name
            value = data.get(key)
            if value is None:
                continue
            if isinstance(field, fields.Boolean) and not isinstance(value, bool):
                raise ValidationError("Must be true or false.", key)
            if isinstance(field, fields.Number) and type(value) not in (int, float):
                raise ValidationError("Must be a number.", key)
            if isinstance(field, fields.Integer):
                if value != int(value):
                    raise ValidationError("Must be a whole number.", key)
                data[key] = int(value)
        return data


class StructField(fields.Field[Any]):
    """A member that msgspec reads as `kind`, such as a team sheet.

    `documented_as` is for a view that takes it loosely, in order to say more about what is wrong.
    """

    def __init__(self, kind: Any, documented_as: Any = None, **options: Any) -> None:
        super().__init__(**options)
        self.kind = kind
        self.documented_as = documented_as or kind

    def _deserialize(self, value: Any, attr: Any, data: Any, **_: Any) -> Any:
        return _convert(value, self.kind)


class UnionSchema(BodySchema):
    """A body that is any one of the tagged structs in `one_of`. Its `post_load` calls `convert`."""

    one_of: Any

    class Meta:
        unknown = INCLUDE

    def convert(self, data: dict[str, Any]) -> Any:
        return _convert(data, self.one_of)


def max_body(size: int) -> Callable[[View], View]:
    """For a view that takes more than `MAX_BODY_BYTES`."""
    return with_attributes(max_body=size)


def read_body() -> bytes:
    limit = getattr(current_app.view_functions[str(request.endpoint)], "max_body", MAX_BODY_BYTES)
    # Werkzeug cuts a chunked body short at its limit, so only a byte more shows that it was too long.
    request.max_content_length = limit + 1
    with suppress(RequestEntityTooLarge):
        if len(body := request.get_data()) <= limit:
            return body
    raise TOO_LARGE(f"The body may be {limit:,} bytes at most.")


@Blueprint.ARGUMENTS_PARSER.location_loader("json")
def load_json(_request: Request, _schema: Schema) -> dict[str, Any]:
    """Whatever the Content-Type. No body counts as `{}`."""
    raw = read_body()
    try:
        document = msgspec.json.decode(raw.removeprefix(b"\xef\xbb\xbf")) if raw.strip() else {}
    except RecursionError:
        raise MALFORMED(f"The body may be nested {MAX_NESTING} deep at most.") from None
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise MALFORMED(f"The body is not JSON in UTF-8: {error}.") from None
    _require_storable(document, "The body", depth=0)
    if not isinstance(document, dict):
        raise MALFORMED("The body must be a JSON object.")
    return document


@Blueprint.ARGUMENTS_PARSER.location_loader("query")
def load_query(current: Request, _schema: Schema) -> dict[str, str]:
    arguments = current.args.to_dict()
    _require_storable(arguments, "The query", depth=0)
    return arguments


def _convert(value: Any, kind: Any) -> Any:
    try:
        return msgspec.convert(value, kind)
    except msgspec.ValidationError as error:
        raise ValidationError(f"{str(error)[:300]}.") from None


def _require_storable(value: Any, where: str, depth: int) -> None:
    if isinstance(value, str):
        if "\0" in value:
            raise MALFORMED(f"{where} holds a NUL character.")
    elif isinstance(value, dict | list):
        if depth >= MAX_NESTING:
            raise MALFORMED(f"{where} may be nested {MAX_NESTING} deep at most.")
        for inner in (*value, *value.values()) if isinstance(value, dict) else value:
            _require_storable(inner, where, depth + 1)
