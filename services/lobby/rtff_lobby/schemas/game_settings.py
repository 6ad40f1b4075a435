"""Turns the options and house rules that a game describes into marshmallow fields."""

from collections.abc import Mapping
from typing import Any

from marshmallow import RAISE, Schema, ValidationError, fields, validate

from rtff_shared.messages import descriptions
from rtff_shared.messages.descriptions import GameDescription, Setting


class _Switch(fields.Boolean):
    def _deserialize(self, value: Any, *_: Any, **__: Any) -> bool:
        if not isinstance(value, bool):
            raise ValidationError("Must be true or false.")
        return value


class _Number(fields.Float):
    def _deserialize(self, value: Any, *arguments: Any, **options: Any) -> float:
        if type(value) not in (int, float):
            raise ValidationError("Must be a number.")
        return super()._deserialize(value, *arguments, **options)


class _WholeNumber(fields.Integer):
    def _deserialize(self, value: Any, *_: Any, **__: Any) -> int:
        if type(value) not in (int, float) or value % 1:
            raise ValidationError("Must be a whole number.")
        return int(value)


class _SomeOf(fields.List[str]):
    def _deserialize(self, value: Any, *arguments: Any, **options: Any) -> list[Any]:
        return list(dict.fromkeys(super()._deserialize(value, *arguments, **options)))


def schema_of(game: GameDescription) -> Schema:
    """The members of a request's body that belong to the game."""
    members = _fields(game.options)
    if game.house_rules:
        members["house_rules"] = _closed_object(_fields(game.house_rules))
    return Schema.from_dict(members)()


def _fields(settings: Mapping[str, Setting]) -> dict[str, fields.Field[Any]]:
    return {name: _field(setting) for name, setting in settings.items()}


def _field(setting: Setting) -> fields.Field[Any]:
    about = {"description": setting.text}
    match setting:
        case descriptions.Switch():
            return _Switch(metadata=about)
        case descriptions.Number(least, most):
            return _Number(validate=validate.Range(least, most), metadata=about)
        case descriptions.WholeNumber(least, most):
            return _WholeNumber(validate=validate.Range(least, most), metadata=about)
        case descriptions.OneOf(choices):
            return _one_of(choices, metadata=about)
        case descriptions.SomeOf(choices):
            return _SomeOf(_one_of(choices), metadata=about)
        case descriptions.NumbersByName(names, least, most):
            within = validate.Range(least, most)
            return _closed_object({name: _WholeNumber(validate=within) for name in names}, metadata=about)


def _one_of(choices: tuple[str, ...], **options: Any) -> fields.String:
    return fields.String(
        validate=validate.OneOf(choices, error="{input!r:.60} is not one of: {choices}."), **options
    )


def _closed_object(members: dict[str, fields.Field[Any]], **options: Any) -> fields.Nested:
    """Elsewhere an unknown key is ignored. Here a misspelt one would silently play other rules."""
    messages = {"unknown": f"Is not one of: {', '.join(members)}.", "type": "Must be an object."}
    schema = Schema.from_dict(members)(unknown=RAISE)
    schema.error_messages |= messages
    return fields.Nested(schema, **options)
