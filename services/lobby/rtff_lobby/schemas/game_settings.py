"""Turns the options and house rules that a game describes into marshmallow fields."""

import threading
from collections.abc import Mapping
from typing import Any

import msgspec
from cachetools import LRUCache, cached
from marshmallow import RAISE, Schema, ValidationError, fields, validate

from rtff_shared.http.errors import malformed
from rtff_shared.http.inputs import BodySchema
from rtff_shared.messages import descriptions
from rtff_shared.messages.descriptions import GameDescription, Setting


class _SomeOf(fields.List[str]):
    def _deserialize(self, value: Any, *arguments: Any, **options: Any) -> list[Any]:
        return list(dict.fromkeys(super()._deserialize(value, *arguments, **options)))


def load(game: GameDescription, body: Mapping[str, Any]) -> dict[str, Any]:
    """The game's own members of a request's body, checked."""
    try:
        loaded: dict[str, Any] = schema_of(game).load(body)
    except ValidationError as error:
        raise malformed(error.messages) from None
    return loaded


@cached(LRUCache(32), key=msgspec.json.encode, lock=threading.Lock())
def schema_of(game: GameDescription) -> Schema:
    members = _fields(game.options)
    if game.house_rules:
        members["house_rules"] = _closed_object(_fields(game.house_rules))
    return BodySchema.from_dict(members)()


def _fields(settings: Mapping[str, Setting]) -> dict[str, fields.Field[Any]]:
    return {name: _field(setting) for name, setting in settings.items()}


def _field(setting: Setting) -> fields.Field[Any]:
    about = {"description": setting.text}
    match setting:
        case descriptions.Switch():
            return fields.Boolean(metadata=about)
        case descriptions.Number(least, most):
            return fields.Float(validate=validate.Range(least, most), metadata=about)
        case descriptions.WholeNumber(least, most):
            return fields.Integer(validate=validate.Range(least, most), metadata=about)
        case descriptions.OneOf(choices):
            return _one_of(choices, metadata=about)
        case descriptions.SomeOf(choices):
            return _SomeOf(_one_of(choices), metadata=about)
        case descriptions.NumbersByName(names, least, most):
            within = validate.Range(least, most)
            return _closed_object({name: fields.Integer(validate=within) for name in names}, metadata=about)


def _one_of(choices: tuple[str, ...], **options: Any) -> fields.String:
    return fields.String(
        validate=validate.OneOf(choices, error="{input!r:.60} is not one of: {choices}."), **options
    )


def _closed_object(members: dict[str, fields.Field[Any]], **options: Any) -> fields.Nested:
    """Elsewhere an unknown key is ignored. Here a misspelt one would silently play other rules."""
    messages = {"unknown": f"Is not one of: {', '.join(members)}.", "type": "Must be an object."}
    schema = BodySchema.from_dict(members)(unknown=RAISE)
    schema.error_messages |= messages
    return fields.Nested(schema, **options)
