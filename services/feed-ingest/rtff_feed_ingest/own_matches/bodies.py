"""What the routes of own matches take."""

from typing import Annotated, Any

from marshmallow import ValidationError, fields, post_load, validate, validates_schema
from msgspec import Meta

from rtff_feed_ingest.own_matches.line_ups.teams import ListedFootballer
from rtff_feed_ingest.providers.sheets import LONGEST_NAME, MOST_FOOTBALLERS
from rtff_shared.http.inputs import BodySchema, StructField
from rtff_shared.match_log import POSITIONS
from rtff_shared.text import tidy

MAX_LINE_UP_LENGTH = 4000
MAX_BATCH = 2000
MAX_BATCH_BYTES = 512 * 1024


class _Name(fields.String):
    def __init__(self, longest: int = LONGEST_NAME, **options: Any) -> None:
        super().__init__(validate=validate.Length(1, longest), **options)

    def _deserialize(self, value: Any, attr: Any, data: Any, **options: Any) -> str:
        typed = super()._deserialize(value, attr, data, **options)
        # The documented limit is on what is sent, and tidying may shorten it.
        self._validate(typed)
        return tidy(typed)


class _FootballerBody(BodySchema):
    name = _Name(required=True)
    number = fields.Integer(load_default=None, validate=validate.Range(0, 999))
    position = fields.String(load_default="MF", validate=validate.OneOf(POSITIONS))


class ListedFootballerBody(_FootballerBody):
    starter = fields.Boolean(required=True)

    @post_load
    def as_struct(self, data: dict[str, Any], **_: Any) -> ListedFootballer:
        return ListedFootballer(**data)


class SubstituteBody(_FootballerBody):
    side = fields.String(required=True, validate=validate.OneOf(("home", "away")))


class LineUpBody(BodySchema):
    """Either `line_up`, as it was pasted or typed, or `footballers`."""

    line_up = fields.String(validate=validate.Length(max=MAX_LINE_UP_LENGTH))
    footballers = fields.List(
        fields.Nested(ListedFootballerBody), validate=validate.Length(max=MOST_FOOTBALLERS)
    )

    @validates_schema
    def require_one(self, data: dict[str, Any], **_: Any) -> None:
        if ("line_up" in data) == ("footballers" in data):
            raise ValidationError("Give either this or `footballers`.", "line_up")


class OwnTeamBody(LineUpBody):
    """A team's name, with either `line_up` or `footballers`."""

    name = _Name(required=True)


class OwnMatchBody(BodySchema):
    home = fields.Nested(OwnTeamBody, required=True)
    away = fields.Nested(OwnTeamBody, required=True)
    competition = _Name(load_default=None)


class OwnMatchEventsBody(BodySchema):
    """Events as in a record, whose `id` and `at` may be left out.

    Each may have `tap`, an id for the events of one tap, and `ago`, the seconds since that was made.
    """

    batch = StructField(
        Annotated[list[Any], Meta(max_length=MAX_BATCH)],
        documented_as=Annotated[list[dict[str, Any]], Meta(max_length=MAX_BATCH)],
        data_key="events",
        required=True,
    )


class ScorerOfferBody(BodySchema):
    room = fields.String(required=True, validate=validate.Length(max=40))
    name = _Name(longest=40, required=True)


class ScorerChangesBody(BodySchema):
    on_duty = fields.Boolean(load_default=None)
    admitted = fields.Boolean(load_default=None)


class DutiesBody(BodySchema):
    """Scorers' ids. Null leaves the choice to the server, and what is left out stays as it is."""

    chosen_referee = fields.String(data_key="referee", allow_none=True)
    sole_scorer = fields.String(allow_none=True)
