"""The operations that read a view and follow it."""

import re
from typing import Any, get_type_hints

from apispec import APISpec

from rtff_cli.openapi.docstrings import prose
from rtff_cli.openapi.names import component_name
from rtff_cli.openapi.structs import SCHEMAS, Json, describe
from rtff_shared.clock import Timestamp
from rtff_shared.streams.source import Source

_WORDS = {
    "description": "Only on a compact stream: the text for which each short string in a change stands.",
    "type": "object",
    "additionalProperties": {"type": "string"},
}
_CHANGE = {
    "description": (
        "`[news, at, footballers, ...others]`: the new items, whose lines a client adds to `standings`; the"
        " match's `at`; a change to `footballers`; and any changes to the state, whose `seq` becomes the"
        " event's `id`. In a change, a string is a key of `words`, or text behind an apostrophe. An object"
        " changes an object's members, or a list's items by index, and an empty string removes a member. An"
        " array `[start, removed, ...added]` splices a list. The client guide has the steps."
    ),
    "type": "array",
    "items": {},
    "minItems": 3,
}


def reading(spec: APISpec, source: Source) -> Json:
    view, name, words = _view_of(source)
    describe(spec, view)
    state = dict(spec.components.schemas[component_name(view)])
    state["properties"] = {"server_time": describe(spec, Timestamp), **state["properties"]}
    state["required"] = ["server_time", *state["required"]]
    spec.components.schema(f"{name}State", state)
    return {
        "operationId": f"read{name}",
        "summary": f"Read the {words}",
        "description": prose(view),
        "responses": _ok("OK", "application/json", {"$ref": f"{SCHEMAS}{name}State"}),
    }


def following(spec: APISpec, source: Source) -> Json:
    _, name, words = _view_of(source)
    update = spec.components.schemas[f"{name}State"] | {
        "description": f"The members of `{name}State` that have changed, each whole, and the news.",
        "required": ["server_time", "seq", "news"],
    }
    events = {
        "state": (f"{name}State", "The first event of every connection."),
        "update": (f"{name}Update", "Lay it over the state."),
        "closed": ("Problem", "The caller may no longer watch. Do not reconnect."),
    }
    description = f"A `state` event (`{name}State`), then an `update` (`{name}Update`) for each change."
    if source.has_compact_format:
        state = spec.components.schemas[f"{name}State"]
        state["properties"] = {**state["properties"], "words": _WORDS}
        spec.components.schema(f"{name}Change", _CHANGE)
        events["message"] = (f"{name}Change", "In place of `update`, with `format=compact`.")
        description += f" With `format=compact` each is a far smaller `message` (`{name}Change`)."
    spec.components.schema(f"{name}Update", update)
    mapping = {event: _event(spec, event, *about) for event, about in events.items()}
    union = {
        "oneOf": [{"$ref": each} for each in mapping.values()],
        "discriminator": {"propertyName": "event", "mapping": mapping},
    }
    spec.components.schema(f"{name}StreamEvent", union)
    # OpenAPI 3.1 has no word for a stream's items. Some tools take the schema for one, and some for all.
    schema = {"anyOf": [{"$ref": f"{SCHEMAS}{name}StreamEvent"}, {"type": "string"}]}
    about = f"Server-Sent Events: text, of which each event is a `{name}StreamEvent`."
    return {
        "operationId": f"follow{name}",
        "summary": f"Follow the {words} live",
        "description": description,
        "responses": _ok(about, "text/event-stream", schema),
    }


def _view_of(source: Source) -> tuple[Any, str, str]:
    """Such as `StarDraftView`, "StarDraft" and "star draft"."""
    view = get_type_hints(source.render)["return"]
    name = view.__name__.removesuffix("View")
    return view, name, " ".join(re.findall("[A-Z][a-z]*", name)).lower()


def _ok(description: str, media_type: str, schema: Json) -> Json:
    return {"200": {"description": description, "content": {media_type: {"schema": schema}}}}


def _event(spec: APISpec, name: str, component: str, description: str) -> str:
    """Adds the event whose data is `component`, and gives its reference."""
    data = {
        "type": "string",
        "contentMediaType": "application/json",
        "contentSchema": {"$ref": SCHEMAS + component},
    }
    event = {
        "description": description,
        "type": "object",
        "properties": {"event": {"type": "string", "enum": [name]}, "id": {"type": "string"}, "data": data},
        "required": ["event", "data"],
    }
    if f"{component}Event" not in spec.components.schemas:
        spec.components.schema(f"{component}Event", event)
    return f"{SCHEMAS}{component}Event"
