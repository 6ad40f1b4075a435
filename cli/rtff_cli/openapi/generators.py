"""Puts the finished document in the forms from which generators make clients that outlive a release."""

import json
from collections.abc import Iterator
from math import inf
from typing import Any

from rtff_cli.openapi.structs import SCHEMAS, Json

OPEN_ENUM = "x-extensible-enum"
# The key, in a discriminator's mapping, of the variant that stands for all those that come later.
UNKNOWN = "unknown"
# The first of these variants that a union has gives its name. Any other is called `ThisOrThat`.
_UNIONS = {
    "DraftLocked": "GameLogEntry",
    "ActionEvent": "MatchEvent",
    "GameLine": "GameNews",
    "DuelAttackMove": "DuelChoice",
}
# Football will not add to these.
_COMPLETE = ({"home", "away"}, {"GK", "DF", "MF", "FW"})


def fit_for_generators(document: Json) -> None:
    schemas = document["components"]["schemas"]
    operations = [operation for item in document["paths"].values() for operation in item.values()]
    replies = [operation["responses"] for operation in operations]
    _name_unions(schemas, [*operations, *(each.get("properties") for each in schemas.values())])
    for name in reached_from(replies, schemas):
        if "discriminator" in schemas[name]:
            _open_union(schemas, name)
        else:
            _open_enums(schemas[name])
    for schema in schemas.values():
        for member in schema.get("properties", {}).values():
            _tell_default(member)
    for responses in replies:
        for response in responses.values():
            _offer_bytes(response)
    for node in list(nodes(document)):
        _bound_listed_numbers(node)
        _size_number(node)


def nodes(value: Any) -> Iterator[Json]:
    """Every object in a JSON value, outermost first."""
    if isinstance(value, dict):
        yield value
    if isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from nodes(each)


def reached_from(value: Any, schemas: Json) -> list[str]:
    """The schemas to which it refers, however indirectly."""
    found: set[str] = set()
    waiting = [value]
    while waiting:
        for node in nodes(waiting.pop()):
            if (name := node.get("$ref", "").removeprefix(SCHEMAS)) in schemas and name not in found:
                found.add(name)
                waiting.append(schemas[name])
    return sorted(found)


def _name_unions(schemas: Json, users: list[Any]) -> None:
    """Left inline, one union would be a class of its own in each place that has it."""
    for node in [each for each in nodes(users) if "discriminator" in each]:
        union = {"oneOf": node.pop("oneOf"), "discriminator": node.pop("discriminator")}
        variants = [each["$ref"].removeprefix(SCHEMAS) for each in union["oneOf"]]
        name = next((name for variant, name in _UNIONS.items() if variant in variants), "Or".join(variants))
        if schemas.setdefault(name, union) != union:
            raise ValueError(f"Two unions would both be {name} in the OpenAPI document: see `_UNIONS`")
        node["$ref"] = SCHEMAS + name


def _open_union(schemas: Json, name: str) -> None:
    union, unknown = schemas[name], f"Unknown{name}"
    tag, mapping = union["discriminator"]["propertyName"], union["discriminator"]["mapping"]
    schemas[unknown] = {
        "description": f"Stands for any `{tag}` that a later version adds.",
        "type": "object",
        "properties": {tag: {"type": "string", "not": {"enum": list(mapping)}}},
        "required": [tag],
    }
    union["oneOf"].append({"$ref": SCHEMAS + unknown})
    mapping[UNKNOWN] = SCHEMAS + unknown


def _open_enums(schema: Json) -> None:
    """A generated enum refuses a word that it does not know, and the whole reply with it."""
    members = schema.get("properties", {})
    for name, member in members.items():
        # A union's tag tells its variants apart.
        if name in ("type", "event") and len(member.get("enum", ())) == 1:
            continue
        for node in list(nodes(member)):
            words = [each for each in node.get("enum", ()) if isinstance(each, str)]
            if words and set(words) not in _COMPLETE:
                node[OPEN_ENUM] = node.pop("enum")
                listed = ", ".join(f"`{each}`" for each in words)
                _add_sentence(member, f"Known values: {listed}. More may come.")


def _tell_default(member: Json) -> None:
    """openapi-typescript makes a member with a `default` required, even in a request."""
    if (default := member.pop("default", None)) is not None:
        member.setdefault("examples", [default])
        _add_sentence(member, f"Default: `{json.dumps(default)}`.")


def _bound_listed_numbers(schema: Json) -> None:
    """Kotlin's generator makes an enum of them, which it sends as text."""
    listed = schema.get("enum")
    numbers = [each for each in listed if type(each) is int] if isinstance(listed, list) else []
    if numbers:
        schema.setdefault("type", "integer")
        schema |= {OPEN_ENUM: schema.pop("enum"), "minimum": min(numbers), "maximum": max(numbers)}
        _add_sentence(schema, f"One of {', '.join(map(str, numbers))}.")


def _size_number(schema: Json) -> None:
    """Unless it is told, Kotlin's generator takes 32 bits for an integer, and sends a number as text."""
    types = schema.get("type")
    types = types if isinstance(types, list) else [types]
    if "number" in types:
        schema.setdefault("format", "double")
    elif "integer" in types and "enum" not in schema and schema.get("maximum", inf) >= 2**31:
        schema.setdefault("format", "int64")


def _offer_bytes(response: Json) -> None:
    """openapi-python-client drops a reply that is not JSON, text or plain bytes."""
    for media_type in list(response.get("content", ())):
        if not (media_type.endswith("json") or media_type.startswith("text/")):
            response["content"]["application/octet-stream"] = {
                "schema": {"type": "string", "format": "binary"}
            }
            response["description"] = f"Always sent as `{media_type}`, which a client may take as bytes."


def _add_sentence(schema: Json, sentence: str) -> None:
    before = schema.get("description", "").removesuffix(".")
    schema["description"] = f"{before}. {sentence}" if before else sentence
