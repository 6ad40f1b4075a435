"""What the routes for reminders take and give."""

import re
from typing import Any, TypedDict, get_args

from cryptography.hazmat.primitives.asymmetric import ec
from jwt.utils import base64url_decode, base64url_encode
from marshmallow import Schema, ValidationError, fields, validate

from rtff_lobby.reminders.kinds import KindName
from rtff_shared.http.inputs import BodySchema

LONGEST_TV_DELAY = 120
# PostgreSQL indexes no more than about 2,700 bytes.
LONGEST_ENDPOINT = 2048


class ReminderKind(TypedDict):
    id: KindName
    title: str
    on: bool


class ReminderSettings(TypedDict):
    push_key: str | None
    """The `applicationServerKey` to subscribe with. Null if this server sends no notifications."""
    subscribed: bool
    """Whether this device is."""
    devices: int
    """How many of yours are."""
    kinds: list[ReminderKind]
    calendar_url: str | None
    """Private: whoever has it sees your fixtures, and the codes that join them."""


class _Base64(fields.String):
    """So many bytes, in either alphabet, padded or not."""

    def __init__(self, size: int) -> None:
        super().__init__(required=True, metadata={"description": f"{size} bytes, in base64url"})
        self._size = size

    def _deserialize(self, value: Any, attr: Any, data: Any, **options: Any) -> str:
        text = super()._deserialize(value, attr, data, **options).rstrip("=")
        if len(text) != (4 * self._size + 2) // 3 or not re.fullmatch(r"[\w+/-]+", text, re.ASCII):
            raise ValidationError(f"Must be {self._size} bytes, in base64url.")
        raw = base64url_decode(text)
        self._check(raw)
        return base64url_encode(raw).decode()

    def _check(self, raw: bytes) -> None:
        pass


class _PublicKey(_Base64):
    def _check(self, raw: bytes) -> None:
        try:
            ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), raw)
        except ValueError:
            raise ValidationError("Must be a point on the curve P-256.") from None


class PushKeys(BodySchema):
    p256dh = _PublicKey(65)
    auth = _Base64(16)


class PushSubscriptionBody(BodySchema):
    """A browser's `PushSubscription`, as JSON."""

    endpoint = fields.String(required=True, validate=validate.Length(1, LONGEST_ENDPOINT))
    keys = fields.Nested(PushKeys, required=True)
    expiration_time = fields.Float(
        data_key="expirationTime",
        allow_none=True,
        metadata={"description": "Not used: the push service says when a subscription has ended"},
    )


class TvDelay(BodySchema):
    """Match my TV. Whatever tells of the match is sent this much later."""

    room = fields.String(required=True, validate=validate.Length(1, 40))
    seconds = fields.Integer(required=True, validate=validate.Range(0, LONGEST_TV_DELAY))


class ReminderChanges(BodySchema):
    off = fields.List(
        fields.String(validate=validate.OneOf(get_args(KindName))),
        validate=validate.Length(max=50),
        metadata={"description": "The kinds not to send, to any of your devices. All others are sent"},
    )
    tv_delay = fields.Nested(TvDelay)


class CalendarQuery(Schema):
    key = fields.String(load_default="", metadata={"description": "As in your `calendar_url`"})
