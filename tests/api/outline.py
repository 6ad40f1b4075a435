"""The names in an OpenAPI document that a client may rely on.

`release_0_1_0.json` is the outline of that release's document, and is never edited.
"""

from tests.api.contract import operations


def outline(document):
    found = {name: _of_operation(operation) for name, operation in operations(document).items()}
    for kind, components in document["components"].items():
        found |= {f"{kind}/{name}": list(each.get("properties", ())) for name, each in components.items()}
    return found


def _of_operation(operation):
    facts = [f"{operation['method']} {operation['path']}", *operation["tags"], *operation["x-roles"]]
    facts += [f"parameter {each.get('name') or _name(each)}" for each in operation["parameters"]]
    facts += [f"body {each}" for each in _contents(operation.get("requestBody", {}))]
    for status, response in operation["responses"].items():
        kinds = response.get("x-error-codes") or _contents(response) or ["empty"]
        facts += [f"{status} {each}" for each in kinds]
    return facts


def _contents(message):
    """Each body's component, or its media type if it has none."""
    return [_name(each.get("schema", {})) or media for media, each in message.get("content", {}).items()]


def _name(reference):
    return reference.get("$ref", "").rpartition("/")[2]
