from typing import Any, TypedDict

from marshmallow import fields, validate

from rtff_shared.clock import Timestamp
from rtff_shared.http.inputs import BodySchema


class RecoveryBody(BodySchema):
    code = fields.String(required=True, validate=validate.Length(1, 100))


class RecoveryCode(TypedDict):
    code: str


class RecoveryCodeStatus(TypedDict):
    """`made_at` is null for a guest who has none."""

    made_at: Timestamp | None


class Device(TypedDict):
    """`seen_at` is when it last got a token."""

    id: str
    label: str
    current: bool
    added_at: Timestamp
    seen_at: Timestamp


class GuestExport(TypedDict):
    """A member for each service, whose contents may grow."""

    id: str
    name: str
    made_at: Timestamp
    lobby: dict[str, Any]
    draft: dict[str, Any]
    scoring: dict[str, Any]
    feed: dict[str, Any]
