"""msgspec's JSON Schemas of structs and typed dicts, fitted to the document."""

from collections.abc import Iterator
from typing import Any, get_origin

import msgspec
from apispec import APISpec
from msgspec import inspect

from rtff_cli.openapi.docstrings import attribute_prose, prose
from rtff_cli.openapi.names import component_name

Json = dict[str, Any]
SCHEMAS = "#/components/schemas/"
_JSON_TYPES = {frozenset([str]): "string", frozenset([int]): "integer"}


def describe(spec: APISpec, kind: Any, *, in_request: bool = False) -> Json:
    """The type's schema. Its classes join the components, each as it is first described."""
    classes = list(dict.fromkeys(_classes_in(inspect.type_info(kind))))
    (schema, *references), components = msgspec.json.schema_components(
        [kind, *classes], ref_template="{name}"
    )
    names = {each["$ref"]: component_name(cls) for cls, each in zip(classes, references, strict=True)}
    for cls, reference in zip(classes, references, strict=True):
        name = component_name(cls)
        if name not in spec.components.schemas:
            component = _for_clients(components[reference["$ref"]], names)
            spec.components.schema(name, _completed(component, get_origin(cls) or cls, in_request))
    return dict(_for_clients(schema, names))


def _classes_in(node: Any) -> Iterator[Any]:
    if isinstance(node, inspect.Type | inspect.Field):
        if hasattr(node, "cls"):
            yield node.cls
        node = msgspec.structs.astuple(node)
    if isinstance(node, tuple):
        for each in node:
            yield from _classes_in(each)


def _completed(component: Json, cls: type, in_request: bool) -> Json:
    del component["title"]
    if "description" in component:
        component["description"] = prose(cls)
    for name, text in attribute_prose(cls).items():
        if name in component["properties"]:
            component["properties"][name]["description"] = text
    # msgspec says what it would read. What it writes has the members with defaults too.
    if not in_request and issubclass(cls, msgspec.Struct) and not cls.__struct_config__.omit_defaults:
        unset = {each.encode_name for each in msgspec.structs.fields(cls) if each.default is msgspec.UNSET}
        component["required"] = [name for name in component["properties"] if name not in unset]
    return component


def _for_clients(node: Any, names: dict[str, str]) -> Any:
    """With our names in its references, and in the forms that client generators understand."""
    if isinstance(node, list | tuple):
        return [_for_clients(each, names) for each in node]
    if not isinstance(node, dict):
        return node
    node = {key: _for_clients(each, names) for key, each in node.items()}
    if "$ref" in node:
        node["$ref"] = SCHEMAS + names[node["$ref"]]
    if "discriminator" in node:
        mapping = node["discriminator"]["mapping"]
        mapping.update({tag: SCHEMAS + names[name] for tag, name in mapping.items()})
        node["oneOf"] = node.pop("anyOf")
    if "enum" in node and (json_type := _JSON_TYPES.get(frozenset(map(type, node["enum"])))):
        node["type"] = json_type
    if "prefixItems" in node:
        items = node.pop("prefixItems")
        node["items"] = items[0] if items.count(items[0]) == len(items) else {"anyOf": items}
    if node.get("type") == "object" and "properties" not in node:
        node.setdefault("additionalProperties", True)
    if "anyOf" in node:
        options = _merged(node.pop("anyOf"))
        node |= options[0] if len(options) == 1 else {"anyOf": options}
    return node


def _merged(options: list[Json]) -> list[Json]:
    """`int | float` is a number, and two sets of words are one."""
    if {"type": "number"} in options:
        return [each for each in options if each != {"type": "integer"}]
    if all(each.get("type") == "string" and "enum" in each for each in options):
        return [{"type": "string", "enum": [word for each in options for word in each["enum"]]}]
    return options
