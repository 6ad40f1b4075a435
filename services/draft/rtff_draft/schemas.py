"""What the draft's routes take and give."""

from typing import Literal, NotRequired, TypedDict

from marshmallow import fields, validate

from rtff_draft.model import DraftStatus, Pick
from rtff_draft.pools import Star, Starter
from rtff_shared.clock import Timestamp
from rtff_shared.http.inputs import BodySchema
from rtff_shared.messages.games import Manager
from rtff_shared.messages.matches import MatchStatus

MAX_QUEUE_LENGTH = 64

DraftNewsKind = Literal[
    "opened",
    "picked",
    "paused",
    "resumed",
    "substitution",
    "substitution_undone",
    "sent_off",
    "locked",
    "cancelled",
]


class PickBody(BodySchema):
    pick = fields.Integer(
        strict=True,
        required=True,
        validate=validate.Range(1, 1000),
        metadata={"description": "The number of the pick that this answers, from 1"},
    )
    footballer = fields.String(required=True, validate=validate.Length(1, 200))


class QueueBody(BodySchema):
    footballers = fields.List(
        fields.String(validate=validate.Length(1, 200)),
        required=True,
        validate=validate.Length(max=MAX_QUEUE_LENGTH),
    )
    autopick = fields.Boolean(
        metadata={"description": "Pick for me as soon as it is my turn. Left out, it stays as it is."},
    )
    selected = fields.String(
        load_default=None,
        validate=validate.Length(1, 200),
        metadata={"description": "Chosen but not confirmed. If time runs out, he comes before the queue."},
    )


class DraftNews(TypedDict):
    seq: int
    time: Timestamp
    kind: DraftNewsKind
    text: str
    manager: NotRequired[str]
    footballer: NotRequired[str]


class Pause(TypedDict):
    seconds_left: float
    resumes_at: Timestamp


class WhyNotPick(TypedDict):
    code: str
    reason: str


class DraftMatch(TypedDict):
    id: str
    home: str
    away: str
    status: MatchStatus
    suspended_for: str


class CommonView(TypedDict):
    seq: int
    code: str
    room: str
    status: DraftStatus
    you: str | None
    host: str | None
    managers: list[Manager]
    order: list[str]
    pick: int | None
    on_clock: str | None
    deadline: Timestamp | None
    pick_seconds: int
    away: list[str]
    """Those who have left or missed a pick. Their clock is short until they are back."""
    paused: Pause | None
    picks: list[Pick]
    queue: list[str]
    autopick: bool
    selected: str | None
    next_automatic: str | None
    can_pick: bool
    why_not: WhyNotPick | None
    can_pause: bool
    news: list[DraftNews]


class DraftView(CommonView):
    """`order` names who takes each pick. `available` is best first. `queue` is the caller's own, and
    `next_automatic` is whom the clock would take for them. A draft is `cancelled` if its match ends first."""

    match: DraftMatch
    footballers: list[Starter]
    available: list[Starter]


class StarDraftView(CommonView):
    """`footballers` are the stars turned face up so far. `starters` and `queue` are the caller's own."""

    board: int
    boards: int
    footballers: list[Star]
    available: list[Star]
    starters: list[Star]
