"""What a client may rely on in an OpenAPI document, as a list of facts for each operation and component.

`python -m tests.api.outline < DOCUMENT` prints them. Each `release_*.json` is that of a release's own
document, and is never edited by hand.
"""

import json
import sys

from rtff_cli.openapi.generators import OPEN_ENUM, reached_from
from tests.api.contract import operations


def outline(document, released=None):
    """A schema that is not in `released` is looked through: it may only name what used to be inline."""
    schemas, calls = document["components"]["schemas"], operations(document)
    new = {name: each for name, each in schemas.items() if released and f"schemas/{name}" not in released}
    found = {name: _of_operation(operation, new) for name, operation in calls.items()}
    for kind, components in document["components"].items():
        for name, each in components.items():
            facts = _of_schema(each, "", new) if kind == "schemas" else _of_parameter(each, new)
            found[f"{kind}/{name}"] = list(facts)
    for word, part in (("always", "responses"), ("needs", "requestBody")):
        for name in reached_from([each.get(part) for each in calls.values()], schemas):
            found[f"schemas/{name}"] += [f"{word} .{each}" for each in schemas[name].get("required", ())]
    return {name: list(dict.fromkeys(facts)) for name, facts in found.items()}


def breaches(released, document):
    """The facts that the document has lost, and what a request needs now that it did not need then."""
    today = outline(document, released)
    found = []
    for name, facts in released.items():
        if name not in today:
            found.append(f"{name} is gone")
            continue
        lost = [each for each in facts if each not in today[name] and not each.startswith("needs ")]
        found += [f"{name} lost: {each}" for each in lost]
        found += [f"{name} {each}" for each in today[name] if each.startswith("needs ") and each not in facts]
    return found


def _of_operation(operation, new):
    facts = [f"{operation['method']} {operation['path']}", *operation["tags"], *operation["x-roles"]]
    for each in operation["parameters"]:
        facts += [f"parameter {_name(each)}"] if "$ref" in each else _of_parameter(each, new)
    body = operation.get("requestBody", {})
    facts += _of_content(body, "body", new)
    facts += ["needs a body"] if body.get("required") else []
    for status, response in operation["responses"].items():
        if codes := response.get("x-error-codes"):
            facts += [f"{status} {each}" for each in codes]
        else:
            facts += [status, *_of_content(response, status, new)]
        facts += [f"{status} header {each}" for each in response.get("headers", ())]
    return facts


def _of_parameter(parameter, new):
    where = f"{parameter['in']} {parameter['name']}" if "in" in parameter else "value"
    yield from _of_schema(parameter.get("schema", {}), where, new)
    if "in" in parameter and parameter.get("required"):
        yield f"needs {where}"


def _of_content(message, where, new):
    for media_type, content in message.get("content", {}).items():
        yield f"{where} {media_type}"
        yield from _of_schema(content.get("schema", {}), where, new)


def _of_schema(schema, where, new):
    if (name := _name(schema)) in new:
        yield from _of_schema(new[name], where, {key: each for key, each in new.items() if key != name})
    types = schema.get("type", [])
    for each in [name] if name else [types] if isinstance(types, str) else types:
        yield f"{where}: {each}"
    for value in schema.get("enum") or schema.get(OPEN_ENUM) or [schema.get("const")]:
        if value is not None:
            yield f"{where} = {value}"
    for member, each in schema.get("properties", {}).items():
        yield from list(_of_schema(each, f"{where}.{member}", new)) or [f"{where}.{member}"]
    for keyword, step in (("items", "[]"), ("additionalProperties", "{}"), ("propertyNames", " key")):
        if isinstance(schema.get(keyword), dict):
            yield from _of_schema(schema[keyword], where + step, new)
    for each in (*schema.get("oneOf", ()), *schema.get("anyOf", ()), *schema.get("allOf", ())):
        yield from _of_schema(each, where, new)
    if "contentSchema" in schema:
        yield from _of_schema(schema["contentSchema"], where, new)


def _name(reference):
    return reference.get("$ref", "").rpartition("/")[2]


if __name__ == "__main__":
    lines = [
        f"{json.dumps(name)}: {json.dumps(facts)}" for name, facts in outline(json.load(sys.stdin)).items()
    ]
    print("{", ",\n".join(lines), "}", sep="\n")
