"""The bodies, queries and replies of the routes for matches, recordings and replays."""

from typing import Annotated, Any, NotRequired, TypedDict, get_args
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

import msgspec
from marshmallow import Schema, ValidationError, fields, validate
from msgspec import Meta

from rtff_feed_ingest import store
from rtff_feed_ingest.intake import Ignored
from rtff_feed_ingest.sheets import MATCH_ID
from rtff_feed_ingest.store import StoredMatch
from rtff_shared.clock import Timestamp, iso
from rtff_shared.http.inputs import BodySchema, StructField
from rtff_shared.match_log import MatchEvent, Original, Seconds, Sheet, Team
from rtff_shared.messages.matches import Coverage, MatchStatus
from rtff_shared.problems import MALFORMED

MAX_MATCH_BYTES = 8 * 1024 * 1024
MAX_BATCH = 20_000
MAX_GUEST_SPEED = 30

RawEvents = Annotated[list[Any], Meta(max_length=MAX_BATCH)]
Events = Annotated[list[MatchEvent], Meta(max_length=MAX_BATCH)]


def delay_field(**options: Any) -> fields.Float:
    about = {"description": "Seconds by which the feed runs behind the match"}
    return fields.Float(validate=validate.Range(0, 600), metadata=about, **options)


class MatchBody(BodySchema):
    """A record's `match`. Teams have no footballers until the line-ups are known."""

    home = StructField(Team, required=True)
    away = StructField(Team, required=True)
    id = fields.String(load_default=None, metadata={"pattern": f"^{MATCH_ID}$"})
    kickoff = fields.String(load_default=None, metadata={"format": "date-time"})
    competition = fields.String(load_default=None)
    replay_of = StructField(Original, load_default=None)
    postponed = fields.Boolean(load_default=False)
    delay_seconds = delay_field(load_default=None)


class Batch(BodySchema):
    """On a match with a delay, an event may also have `occurred`: when it happened, with an offset."""

    batch = StructField(RawEvents, documented_as=Events, data_key="events", required=True)
    complete_until = fields.String(
        load_default=None, metadata={"format": "date-time", "description": "Nothing earlier is still to come"}
    )


class RecordingBody(BodySchema):
    """What `rtff feed convert` prints."""

    match = StructField(Sheet, required=True)
    log = StructField(RawEvents, documented_as=Events, required=True)
    credit = fields.String(load_default=None, validate=validate.Length(max=500))


class ReplayBody(BodySchema):
    """Without a `recording`, a new simulated match. A `seed`, or a speed above 30, is for the operator."""

    recording = fields.String(load_default=None, validate=validate.Length(max=100))
    speed = fields.Float(load_default=1, validate=validate.Range(1, 600))
    delay_seconds = delay_field(load_default=0)
    seed = fields.Integer(load_default=None, validate=validate.Range(0, 2**53))


class PageQuery(Schema):
    cursor = fields.String(load_default="", metadata={"description": "The `next` of the page before"})
    limit = fields.Integer(load_default=100, validate=validate.Range(1, 500))


class _Zone(fields.String):
    def _deserialize(self, value: Any, attr: Any, data: Any, **options: Any) -> Any:
        try:
            return ZoneInfo(super()._deserialize(value, attr, data, **options))
        except (ZoneInfoNotFoundError, ValueError, OSError):
            raise ValidationError("Must be a time zone such as Europe/London.") from None


def _words(about: str) -> fields.String:
    return fields.String(validate=validate.Length(max=200), metadata={"description": about})


class SearchQuery(PageQuery):
    team = _words("Part of either team's name, forgiving case and accents")
    league = _words("Part of the competition's name")
    q = _words("Words from the names of its teams, its competition or its footballers")
    day = fields.Date(metadata={"description": "The day of the kick-off, in `zone`"})
    zone = _Zone(metadata={"description": "An IANA time zone; by default UTC"})


class MatchesQuery(SearchQuery):
    status = fields.String(
        validate=validate.OneOf(get_args(MatchStatus)),
        metadata={"description": "By default, every match that is not over"},
    )


class Created(TypedDict):
    id: str


class Pushed(TypedDict):
    """`accepted` counts what went into the log, and `position` is its length. `ignored` is never empty."""

    accepted: int
    repeated: int
    position: int
    ignored: NotRequired[list[Ignored]]


class Named(TypedDict):
    name: str


class Side(Named):
    goals: int


class MatchSummary(TypedDict):
    """With `starts_on_lock` it has no kick-off time, and starts when the first draft on it locks."""

    id: str
    home: Side
    away: Side
    kickoff: Timestamp | None
    competition: str | None
    status: MatchStatus
    period: int
    in_play: bool
    at: Seconds
    has_line_ups: bool
    simulated: bool
    replay: bool
    starts_on_lock: bool
    speed: float
    delay_seconds: float
    coverage: Coverage | None
    credit: str | None


class MatchDetail(MatchSummary):
    sheet: Sheet


class RecordingSummary(TypedDict):
    """Nothing here tells how the match went, or how long it lasted."""

    id: str
    home: Named
    away: Named
    kickoff: Timestamp | None
    competition: str | None
    credit: str | None


def summary(match: StoredMatch) -> MatchSummary:
    sheet, progress, kickoff = match.sheet, match.progress, match.kickoff
    home, away = progress.goals(sheet)
    return {
        "id": match.id,
        "home": {"name": sheet.home.name, "goals": home},
        "away": {"name": sheet.away.name, "goals": away},
        "kickoff": iso(kickoff) if kickoff else None,
        "competition": sheet.competition,
        "status": match.status,
        "period": progress.period,
        "in_play": progress.in_play and not progress.suspended,
        "at": progress.at,
        "has_line_ups": sheet.has_line_ups,
        "simulated": match.source == store.SIMULATED,
        "replay": match.source == store.REPLAY,
        "starts_on_lock": match.source in (store.SIMULATED, store.REPLAY) and match.status == "scheduled",
        "speed": match.speed,
        "delay_seconds": match.delay_seconds,
        "coverage": match.coverage,
        "credit": match.credit,
    }


def write_cursor(turn: int, key: str) -> str:
    return msgspec.json.encode((turn, key)).hex()


def read_cursor(cursor: str) -> tuple[int, str]:
    """The place in a list that is ordered by a number and then an id."""
    if not cursor:
        return -(2**62), ""
    try:
        turn, key = msgspec.json.decode(bytes.fromhex(cursor), type=tuple[int, str])
        if "\0" not in key:
            return turn, key
    except (ValueError, msgspec.DecodeError):
        pass
    raise MALFORMED("`cursor` must be the `next` of the page before.")
