"""What the RTFF routes take and give."""

from typing import Annotated, Literal, NotRequired, TypedDict

import msgspec
from marshmallow import Schema, ValidationError, fields, validate

from rtff_scoring.engine.rtff import CardMoves, News, Refusal, Standing, SubMoves
from rtff_scoring.engine.rtff.timeline import Phase
from rtff_scoring.engine.rtff.views import Board, FootballerView, Score
from rtff_shared.clock import Timestamp
from rtff_shared.http.inputs import BodySchema, StructField
from rtff_shared.match_log import LATEST_AT, MatchEvent, Seconds, Sheet
from rtff_shared.messages.games import Manager

GameStatus = Literal["waiting", "live", "finished", "abandoned"]
_ID = validate.Length(max=200)


class PlayBody(BodySchema):
    card = fields.String(required=True, validate=_ID, metadata={"example": "double_down"})
    footballer = fields.String(
        load_default=None, validate=_ID, metadata={"description": "One of the card's `targets`"}
    )
    call = fields.String(load_default=None, validate=_ID, metadata={"description": "For GAMBLE"})


class SubBody(BodySchema):
    off = fields.String(required=True, validate=_ID)
    on = fields.String(required=True, validate=_ID)


class LedgerQuery(Schema):
    cursor = fields.String(
        load_default="0",
        validate=validate.Regexp(r"^[0-9]{1,9}$", error="Not a `next` that this server sent."),
        metadata={"description": "The `next` of the page before"},
    )
    limit = fields.Integer(load_default=200, validate=validate.Range(1, 1000))


class ReceiptsQuery(Schema):
    upto = fields.Integer(
        load_default=None,
        validate=validate.Range(0, 2**31 - 1),
        metadata={"description": "Count only as far as this `seq`, for a screen that is held back"},
    )


def _check_times(events: list[MatchEvent]) -> None:
    if not all(0 <= each.at <= LATEST_AT for each in events):
        raise ValidationError(f"`at` must be from 0 to {LATEST_AT:,} seconds.")


class PreviewBody(BodySchema):
    events = StructField(
        Annotated[list[MatchEvent], msgspec.Meta(max_length=100)], required=True, validate=_check_times
    )


class MatchClock(msgspec.Struct, frozen=True):
    phase: Phase
    period: int
    minute: str
    period_started_at: Seconds
    hour_at: Seconds | None
    score: Score


class FeedInfo(msgspec.Struct, frozen=True):
    """`edition` grows whenever this or the sheet changes."""

    edition: int
    postponed: bool
    speed: float
    delay_seconds: float
    held: bool = False
    """The operator is holding the feed, so only what they enter is scored."""


class Moment(msgspec.Struct, frozen=True, omit_defaults=True):
    """A highlight of the match, whoever holds the footballer.

    One that is taken back leaves the list. For an action, a `retraction` then says which `action` it was.
    """

    id: str
    at: Seconds
    minute: str
    kind: Literal[
        "goal",
        "own_goal",
        "goal_chalked_off",
        "penalty_missed",
        "penalty_saved",
        "yellow_card",
        "red_card",
        "substitution",
        "period_started",
        "period_ended",
        "full_time",
        "suspended",
        "resumed",
        "abandoned",
        "reopened",
        "retraction",
    ]
    footballer: str | None = None
    off: str | None = None
    on: str | None = None
    period: int | None = None
    reason: str | None = None
    action: str | None = None


class PendingCommand(msgspec.Struct, frozen=True, omit_defaults=True):
    """One of your commands that waits for a delayed feed, or that was returned when the feed reached it."""

    id: int
    state: Literal["pending", "returned"]
    made_at: Timestamp
    card: str | None = None
    footballer: str | None = None
    call: str | None = None
    off: str | None = None
    on: str | None = None
    refusal: Refusal | None = None


class PrivatePart(TypedDict):
    hand: list[CardMoves]
    sub: SubMoves | None
    pending: list[PendingCommand]


class BoardPart(TypedDict):
    status: GameStatus
    seed_hash: str | None
    board: Board
    winners: list[str]


class GameView(BoardPart, PrivatePart):
    """An update carries `footballers_changed`, each replacing the entry of `footballers` with its id."""

    seq: int
    code: str
    room: str
    you: str | None
    managers: tuple[Manager, ...]
    sheet: Sheet
    feed: FeedInfo
    at: Seconds
    match: MatchClock
    footballers: list[FootballerView]
    footballers_changed: NotRequired[list[FootballerView]]
    moments: list[Moment]
    standings: list[Standing]
    news: list[News]


class CommandReply(TypedDict):
    """A pending command appears in the game's `pending` under this `id`."""

    id: int
    state: Literal["applied", "pending"]
    seq: int
    at: Seconds
    server_time: Timestamp


class PreviewStanding(TypedDict):
    manager: str
    name: str
    total: float
    place: int | None
    new_total: float
    new_place: int | None


class PreviewGame(TypedDict):
    code: str
    standings: list[PreviewStanding]


class Preview(TypedDict):
    """`changed` and `leader_changes` count among the `examined` games; `items` holds the first 50."""

    games: int
    examined: int
    changed: int
    leader_changes: int
    items: list[PreviewGame]
