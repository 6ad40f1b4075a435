from typing import get_args

from marshmallow import Schema, fields, validate

from rtff_lobby.clubs.model import SpectatorAccess
from rtff_lobby.clubs.seasons.model import Ranking
from rtff_lobby.schemas.bodies import VisibleText
from rtff_shared.http.inputs import BodySchema

MAX_TITLE_LENGTH = 60
MOST_BEST_ROUNDS = 1000


class ClubName(BodySchema):
    name = VisibleText(MAX_TITLE_LENGTH)


class ClubChanges(ClubName):
    house_rules = fields.Raw()


class NewClub(ClubChanges):
    name = VisibleText(MAX_TITLE_LENGTH, required=True)


class ClubSpectators(BodySchema):
    access = fields.String(
        required=True,
        validate=validate.OneOf(get_args(SpectatorAccess)),
        metadata={"description": "They may `read` the chat, only `watch`, or do nothing: `closed`"},
    )


class SeasonTerms(BodySchema):
    title = VisibleText(MAX_TITLE_LENGTH)
    ranked_by = fields.String(validate=validate.OneOf(get_args(Ranking)))
    best_rounds = fields.Integer(
        strict=True,
        allow_none=True,
        validate=validate.Range(1, MOST_BEST_ROUNDS),
        metadata={"description": "Only so many of each manager's rounds count. Null counts them all"},
    )


class SeasonQuery(Schema):
    season = fields.String(
        validate=validate.Regexp(r"^[0-9]{1,6}$(?!\n)", error="Must be the `number` of a season.")
    )
