"""The console's bodies, queries and replies."""

from typing import Any, NotRequired, TypedDict

from marshmallow import Schema, fields, validate

from rtff_feed_ingest.events import MAX_REASON_LENGTH
from rtff_feed_ingest.health import Health
from rtff_feed_ingest.intake import Ignored
from rtff_feed_ingest.schemas import MatchSummary, PageQuery, delay_field
from rtff_shared.clock import Timestamp
from rtff_shared.http.inputs import BodySchema, StructField
from rtff_shared.match_log import ACTION_NAMES, MatchEvent, Seconds, Sheet

MAX_EVENTS_BY_HAND = 100


class Noted(BodySchema):
    note = fields.String(
        load_default="",
        validate=validate.Length(max=500),
        metadata={"description": "Why, for the log of acts. Players never see it."},
    )


class Reasoned(Noted):
    reason = fields.String(
        load_default="",
        validate=validate.Length(max=MAX_REASON_LENGTH),
        metadata={"description": "What the players are told."},
    )


class DelayBody(Noted):
    seconds = delay_field(required=True)


class EventsByHand(Noted):
    events = fields.List(
        StructField(dict[str, Any]),
        required=True,
        validate=validate.Length(1, MAX_EVENTS_BY_HAND),
        metadata={
            "description": "Match events as in a record. Without `at` one takes the match's clock;"
            " without `id`, a new one."
        },
    )


class WatchQuery(PageQuery):
    show = fields.String(
        load_default="current",
        validate=validate.OneOf(["current", "replays", "over"]),
        metadata={"description": "Unfinished public matches, unfinished replays, or whatever is over"},
    )
    q = fields.String(
        load_default="",
        validate=validate.Length(max=200),
        metadata={"description": "Words from the teams, the league, the footballers or the id"},
    )


class NewestFirst(Schema):
    cursor = fields.Integer(
        load_default=2**31 - 1,
        validate=validate.Range(0, 2**31 - 1),
        metadata={"description": "The `next` of the page before"},
    )
    limit = fields.Integer(load_default=50, validate=validate.Range(1, 500))


class LogQuery(NewestFirst):
    footballer = fields.String(load_default=None, allow_none=False)
    action = fields.String(load_default=None, allow_none=False, validate=validate.OneOf(ACTION_NAMES))


class ActsQuery(NewestFirst):
    match = fields.String(load_default=None, allow_none=False)


class Watched(MatchSummary):
    source: str
    """`pushed`, `simulated`, `replay`, or a live provider's name."""
    health: Health
    held: bool
    suspended: bool
    clock: Seconds
    """What the stadium's clock shows, on which the second half starts at 2700."""
    last_event_age: float | None
    """Seconds since an event last came in."""
    complete_until: Timestamp | None
    """On a match with a delay, commands made after this are pending."""
    events: int
    games: int
    people: int
    """Managers in those games, bots aside."""
    parked: int
    ignored: NotRequired[list[Ignored]]
    """Only in the reply to entered events, if any of them were parked."""


class Parked(TypedDict):
    number: int
    reason: str
    payload: str
    parked_at: Timestamp


class WatchedDetail(Watched):
    sheet: Sheet
    on_pitch: list[str]
    can_come_on: list[str]
    can_undo: list[str]
    """The ids of the substitutions that can be undone."""
    can_reopen: bool
    parked_events: list[Parked]
    """The first 100."""
    actions: dict[str, list[str]]
    """Each action, with those that a feed sends along with it."""


class LogLine(TypedDict):
    position: int
    event: MatchEvent
    clock: Seconds
    """What the stadium's clock showed, on which the second half starts at 2700."""
    by_operator: bool
    retracted: bool
    """Of a substitution: undone."""
    accepted_at: Timestamp


class ProviderState(TypedDict):
    """`error` is that of the latest call, and null once one succeeds."""

    name: str
    quota_left: int | None
    quota_limit: int | None
    resets_at: Timestamp | None
    error: str | None
    called_at: Timestamp


class Act(TypedDict):
    number: int
    act: str
    match_id: str
    summary: str
    note: str
    events: list[MatchEvent]
    operator: str | None
    """Null for the main token."""
    address: str
    request_id: str
    done_at: Timestamp
