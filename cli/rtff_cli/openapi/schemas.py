"""JSON Schemas of the types that routes take and give.

msgspec's own generator describes what it could decode. Replies are only encoded, so they may hold unions
that it refuses, and their members with defaults are always there.
"""

import dataclasses
import types
from collections import abc
from typing import (
    Annotated,
    Any,
    Literal,
    NotRequired,
    Required,
    TypeVar,
    Union,
    get_args,
    get_origin,
    get_type_hints,
    is_typeddict,
)

import msgspec
from apispec import APISpec
from apispec.ext.marshmallow import MarshmallowPlugin

from rtff_cli.openapi.docstrings import attribute_prose, prose
from rtff_cli.openapi.names import choose_names
from rtff_shared.http.inputs import is_schema, schema_instance

Schema = dict[str, Any]
_SEQUENCES = (list, set, frozenset, abc.Sequence, abc.Set, abc.Collection)
_JSON_TYPES = {str: "string", int: "integer", bool: "boolean", float: "number", types.NoneType: "null"}


@dataclasses.dataclass(frozen=True)
class _Reference:
    """Stands for a component's address until every component is known and can be named."""

    to: Any


class Schemas:
    """Describe bodies before replies: a type that is in both keeps its optional members."""

    def __init__(self) -> None:
        self._components: dict[Any, Schema] = {}
        self._fixed: dict[str, Schema] = {}
        plugin = MarshmallowPlugin(schema_name_resolver=lambda _: "")
        APISpec("", "", "3.1.0", plugins=[plugin])
        self._marshmallow: Any = plugin.converter

    def of(self, kind: Any, *, sent: bool = False) -> Schema:
        """`sent` is for what a client sends."""
        origin, arguments = get_origin(kind), get_args(kind)
        if origin is Annotated:
            return self._annotated(kind, sent)
        if origin in (Required, NotRequired):
            return self.of(arguments[0], sent=sent)
        if origin in (Union, types.UnionType):
            return self._union(arguments, sent)
        if origin is Literal:
            return _choice([{"type": _JSON_TYPES[type(each)], "enum": [each]} for each in arguments])
        if origin in _SEQUENCES or (origin is tuple and arguments[-1:] == (...,)):
            return {"type": "array", "items": self.of(arguments[0], sent=sent)}
        if origin is tuple:
            items = [self.of(each, sent=sent) for each in arguments]
            return {"type": "array", "items": _choice(items), "minItems": len(items), "maxItems": len(items)}
        if origin in (dict, abc.Mapping):
            return {"type": "object", "additionalProperties": self.of(arguments[1], sent=sent) or True}
        if _is_object(origin or kind):
            if kind not in self._components:
                self._components[kind] = {}
                self._components[kind] = self.members(kind, sent=sent)
            return {"$ref": _Reference(kind)}
        return {} if kind in (Any, object) else msgspec.json.schema(kind)

    def members(self, kind: Any, *, sent: bool = False) -> Schema:
        """The object itself, not a reference to it."""
        cls = get_origin(kind) or kind
        if is_schema(cls):
            schema: Schema = self._marshmallow.schema2jsonschema(schema_instance(cls))
        else:
            schema = self._annotated_members(kind, cls, sent)
        described = prose(cls) if not prose(cls).startswith(f"{cls.__name__}(") else ""
        return {"description": described, **schema} if described else schema

    def named(self, name: str, schema: Schema) -> Schema:
        self._fixed[name] = schema
        return {"$ref": f"#/components/schemas/{name}"}

    def query(self, schema: Any) -> list[Schema]:
        found: list[Schema] = self._marshmallow.schema2parameters(schema_instance(schema), location="query")
        for each in (parameter["schema"] for parameter in found):
            # A default of None makes a field nullable, but a query cannot say null.
            if each.get("default", "") is None:
                del each["default"]
                if isinstance(each["type"], list):
                    each["type"] = each["type"][0]
                if "enum" in each:
                    each["enum"] = [value for value in each["enum"] if value is not None]
        return found

    def finish(self, document: Schema) -> Schema:
        """The document with its components, and their names in its references."""
        names = choose_names(self._components, taken=self._fixed)
        schemas = {names[kind]: schema for kind, schema in self._components.items()} | self._fixed
        document["components"]["schemas"] = dict(sorted(schemas.items()))
        encoded = msgspec.json.encode(_with_addresses(document, names))
        return msgspec.json.decode(encoded, type=Schema)

    def _annotated_members(self, kind: Any, cls: Any, sent: bool) -> Schema:
        variables: Any = getattr(cls, "__parameters__", ())
        given = dict(zip(variables, get_args(kind), strict=False))
        hints = get_type_hints(cls, include_extras=True)
        texts = attribute_prose(cls)
        properties: dict[str, Schema] = {}
        required = []
        config = getattr(cls, "__struct_config__", None)
        if config and config.tag is not None:
            properties[config.tag_field] = {"type": "string", "enum": [config.tag]}
            required.append(config.tag_field)
        for attribute, name, always in _members(cls, sent):
            hint, options = hints[attribute], get_args(hints[attribute])
            if isinstance(hint, TypeVar):
                hint = given[hint]
            elif given and hasattr(hint, "__parameters__") and hint.__parameters__:
                hint = hint[tuple(given[each] for each in hint.__parameters__)]
            properties[name] = self.of(hint, sent=sent)
            if attribute in texts:
                properties[name]["description"] = texts[attribute]
            if always and msgspec.UnsetType not in options and get_origin(hint) is not NotRequired:
                required.append(name)
        schema = {"type": "object", "properties": properties, "required": required}
        return schema | {"additionalProperties": False} if config and config.forbid_unknown_fields else schema

    def _annotated(self, kind: Any, sent: bool) -> Schema:
        inner, *notes = get_args(kind)
        if inner in _JSON_TYPES:
            return msgspec.json.schema(kind)
        schema = self.of(inner, sent=sent)
        for meta in (note for note in notes if isinstance(note, msgspec.Meta)):
            limits = {"minItems": meta.min_length, "maxItems": meta.max_length}
            extras = {"description": meta.description, **(limits if schema.get("type") == "array" else {})}
            schema |= {name: value for name, value in extras.items() if value is not None}
            schema |= meta.extra_json_schema or {}
        return schema

    def _union(self, kinds: tuple[Any, ...], sent: bool) -> Schema:
        kinds = tuple(each for each in kinds if each is not msgspec.UnsetType)
        if float in kinds:
            kinds = tuple(each for each in kinds if each is not int)
        options = [self.of(each, sent=sent) for each in kinds]
        configs = [getattr(each, "__struct_config__", None) for each in kinds]
        tagged = [config for config in configs if config and config.tag is not None]
        if len(tagged) == len(kinds) > 1:
            mapping = {config.tag: option["$ref"] for config, option in zip(tagged, options, strict=True)}
            return {
                "oneOf": options,
                "discriminator": {"propertyName": tagged[0].tag_field, "mapping": mapping},
            }
        return _choice(options)


def _is_object(cls: Any) -> bool:
    return isinstance(cls, type) and (
        is_typeddict(cls)
        or issubclass(cls, msgspec.Struct)
        or dataclasses.is_dataclass(cls)
        or is_schema(cls)
    )


def _members(cls: Any, sent: bool) -> list[tuple[str, str, bool]]:
    """Each member's name in Python and in JSON, and whether it is always there."""
    if is_typeddict(cls):
        return [(name, name, name in cls.__required_keys__) for name in cls.__annotations__]
    if dataclasses.is_dataclass(cls):
        return [(field.name, field.name, not sent) for field in dataclasses.fields(cls)]
    written_whole = not (sent or cls.__struct_config__.omit_defaults)
    return [
        (each.name, each.encode_name, each.required or written_whole) for each in msgspec.structs.fields(cls)
    ]


def _choice(options: list[Schema]) -> Schema:
    """Any of them, in the plainest form, since client generators make little of `anyOf`."""
    distinct: list[Schema] = []
    for option in options:
        same = next(
            (each for each in distinct if "enum" in each and each["type"] == option.get("type")), None
        )
        if same and "enum" in option:
            same["enum"] += option["enum"]
        elif option not in distinct:
            distinct.append(option)
    if {} in distinct:
        return {}
    others = [each for each in distinct if each.get("type") != "null"]
    if len(distinct) == 2 and len(others) == 1 and isinstance(others[0].get("type"), str):
        nullable = others[0] | {"type": [others[0]["type"], "null"]}
        return nullable | {"enum": [*nullable["enum"], None]} if "enum" in nullable else nullable
    return distinct[0] if len(distinct) == 1 else {"anyOf": distinct}


def _with_addresses(value: Any, names: dict[Any, str]) -> Any:
    if isinstance(value, _Reference):
        return f"#/components/schemas/{names[value.to]}"
    if isinstance(value, dict):
        return {key: _with_addresses(each, names) for key, each in value.items()}
    return [_with_addresses(each, names) for each in value] if isinstance(value, list) else value
