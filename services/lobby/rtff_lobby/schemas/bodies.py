from typing import Any, get_args

from marshmallow import Schema, ValidationError, fields, post_load, validate, validates_schema

from rtff_lobby.model import SpectatorAccess
from rtff_lobby.names import MAX_NAME_LENGTH
from rtff_shared.http.inputs import BodySchema
from rtff_shared.messages.descriptions import Format
from rtff_shared.text import MOST_CODE_POINTS_A_CHARACTER, characters, is_one_emoji, tidy

MAX_MESSAGE_LENGTH = 280
MAX_MATCHES = 30
SERIES_LENGTHS = (1, 3, 5, 7, 9)
_MOST_BOTS_A_REQUEST = 15


class VisibleText(fields.String):
    """Tidied, then measured in the characters that a reader would count."""

    def __init__(self, longest: int, **options: Any) -> None:
        self._longest = longest
        self._most_code_points = longest * MOST_CODE_POINTS_A_CHARACTER
        about = {"description": f"Up to {longest} visible characters", "minLength": 1}
        super().__init__(metadata={**about, "maxLength": self._most_code_points}, **options)

    def _deserialize(self, value: Any, attr: Any, data: Any, **options: Any) -> str:
        typed = super()._deserialize(value, attr, data, **options)
        if len(typed) > self._most_code_points or len(characters(text := tidy(typed))) > self._longest:
            raise ValidationError(f"May be {self._longest} characters long at most.")
        if not text:
            raise ValidationError("Needs at least one character that can be seen.")
        return text


def _whole(least: int, most: int, **options: Any) -> fields.Integer:
    return fields.Integer(strict=True, validate=validate.Range(least, most), **options)


def _id(**options: Any) -> fields.String:
    return fields.String(validate=validate.Length(1, 200), **options)


def _require_one_emoji(text: str) -> None:
    if not is_one_emoji(text):
        raise ValidationError("Must be one emoji.")


def _require_no_repeats(match_ids: list[str]) -> None:
    if len(set(match_ids)) < len(match_ids):
        raise ValidationError("A match can serve only one round.")


class NameBody(BodySchema):
    name = VisibleText(MAX_NAME_LENGTH, required=True)


class JoinBody(BodySchema):
    name = VisibleText(MAX_NAME_LENGTH)


class TransferOfferBody(BodySchema):
    room = fields.String(
        validate=validate.Length(1, 40),
        metadata={"description": "The code of the room for the new device to open"},
    )


class TransferBody(BodySchema):
    code = fields.String(required=True, validate=validate.Length(1, 40))


class RoomPageQuery(Schema):
    cursor = fields.String(
        validate=validate.Regexp(r"^[0-9]{0,18}$(?!\n)", error="Must be the `next` of the page before.")
    )


class MatchChoice(BodySchema):
    """What a room plays on, and under which house rules."""

    house_rules = fields.Raw()
    match_id = _id()
    match_ids = fields.List(
        _id(),
        validate=[validate.Length(1, MAX_MATCHES), _require_no_repeats],
        metadata={"description": "A series' matches, in order. More can be given round by round."},
    )

    @validates_schema
    def require_one_way_of_naming_matches(self, body: dict[str, Any], **_: Any) -> None:
        if "match_id" in body and "match_ids" in body:
            raise ValidationError("Give match_id or match_ids, not both.")


class RoomChanges(MatchChoice):
    format = fields.String(validate=validate.OneOf(get_args(Format)))
    pick_seconds = _whole(5, 120)
    legs = _whole(1, 2, metadata={"description": "2 makes a round robin home and away"})
    best_of = fields.Integer(strict=True, validate=validate.OneOf(SERIES_LENGTHS))

    @post_load(pass_original=True)
    def keep_game_options(self, body: dict[str, Any], sent: dict[str, Any], **_: Any) -> dict[str, Any]:
        """They are checked by `game_settings`, once the room's game is known."""
        return sent | body


class NewRoom(RoomChanges):
    kind = fields.String()
    bots = _whole(0, _MOST_BOTS_A_REQUEST, load_default=0)
    name = VisibleText(MAX_NAME_LENGTH)


class BotsBody(BodySchema):
    count = _whole(1, _MOST_BOTS_A_REQUEST, load_default=1)


class HostBody(BodySchema):
    id = _id(required=True)


class RemovalQuery(Schema):
    ban = fields.String(
        validate=validate.OneOf(("true", "false")),
        metadata={"description": "With `false`, before the start, they may join again"},
    )


class SpectatorsBody(BodySchema):
    access = fields.String(
        required=True,
        validate=validate.OneOf(get_args(SpectatorAccess)),
        metadata={"description": "They may `chat`, `read` the chat, only `watch`, or do nothing: `closed`"},
    )


class NextGameBody(BodySchema):
    number = _whole(1, 1000, required=True, metadata={"description": "The room's `next_game.number`"})
    match_id = _id()


class MessageBody(BodySchema):
    text = VisibleText(MAX_MESSAGE_LENGTH, required=True)


class ReactionBody(BodySchema):
    emoji = VisibleText(1, required=True, validate=_require_one_emoji)
